/* External states, momenta and poles, computed in double precision.
 *
 * States are HELAS's up to their phases, also for a massive leg off its shell. The phases are
 * chosen apart in each hemisphere, so that no direction is singular. */
#ifndef AMPLANE_KERNELS_SOURCES_H
#define AMPLANE_KERNELS_SOURCES_H

#include "kernels/formulas.h"
#include "program/running.h"

typedef struct {
    Real *out;
    unsigned part;
    Wide scale;
} Sink;

LANES_INLINE void put(Sink sink, unsigned k, Wide value) {
    lanes_set_part(sink.out + k, sink.part, value);
}

/* A GPU stores them with one instruction. */
LANES_INLINE void put_pair(Sink sink, unsigned k, Wide first, Wide second) {
    Complex pair;
    Complex *out = (Complex *)(sink.out + k), *target = LANES_PARTS == 1 ? &pair : out;
    lanes_set_part(&target->re, sink.part, first);
    lanes_set_part(&target->im, sink.part, second);
    if (LANES_PARTS == 1)
        lanes_cwrite(out, pair);
}

LANES_INLINE Wide scaled(Sink sink, Wide value) {
    return IS_SINGLE ? sink.scale * value : value;
}

/* Keeps a divisor that is 0 only for invalid input from raising an exception. */
LANES_INLINE Wide positive(Wide x) {
    return x + 1e-290;
}

typedef struct {
    Wide x, y, z;
    Wide length;
    Wide reach; /* length + |z| */
    lanes_f64_mask backward;
} Direction;

LANES_INLINE Direction direction_of(const Wide p[4], Wide length) {
    Direction d = {p[1],
                   p[2],
                   p[3],
                   length,
                   length + lanes_f64_abs(p[3]),
                   lanes_f64_lt(p[3], lanes_f64_zero())};
    return d;
}

/* A particle at rest is quantised along z. So is one with less than this speed, which is what
 * rounding leaves after a boost to its rest frame. */
#define LEAST_SPEED 1e-10

LANES_INLINE Direction massive_direction(const Wide p[4], Wide *length) {
    *length = lanes_f64_sqrt(p[1] * p[1] + p[2] * p[2] + p[3] * p[3]);
    lanes_f64_mask at_rest = lanes_f64_le(*length, LEAST_SPEED * p[0]);
    Wide far = lanes_f64_broadcast(0x1p100); /* beside which x and y vanish */
    Wide along_z[4] = {p[0], p[1], p[2], lanes_f64_select(at_rest, far, p[3])};
    return direction_of(along_z, lanes_f64_select(at_rest, far, *length));
}

/* weight × χ(±), where χ has the squared norm 2 length reach. */
LANES_INLINE void put_spinor(Sink sink, unsigned k, Direction d, bool plus, Wide weight) {
    WideComplex large = lanes_f64_cmake(weight * d.reach, lanes_f64_zero());
    WideComplex small = lanes_f64_cmake(weight * d.x, weight * d.y);
    WideComplex upper = lanes_f64_cselect(d.backward, lanes_f64_conj(small), large);
    WideComplex lower = lanes_f64_cselect(d.backward, large, small);
    put_pair(sink, k, plus ? upper.re : -lower.re, plus ? upper.im : lower.im);
    put_pair(sink, k + 2, plus ? lower.re : upper.re, plus ? lower.im : -upper.im);
}

LANES_INLINE void massless_spinor(Sink sink, const Wide p[4]) {
    Direction d = direction_of(p, p[0]);
    Wide weight = scaled(sink, lanes_f64_rsqrt(positive(d.reach)));
    put_spinor(sink, 0, d, false, weight);
    put_spinor(sink, 4, d, true, weight);
}

/* u(λ) = (ω(-λ), ω(λ)) χ(λ) and v(λ) = (-λ ω(λ), λ ω(-λ)) χ(-λ), with ω(+) = √(E + |p|) and
 * ω(-) = M / ω(+). */
LANES_INLINE void massive_spinor(Sink sink, const Wide p[4], Wide mass, bool is_initial) {
    Wide length;
    Direction d = massive_direction(p, &length);
    Wide sum = p[0] + length;
    Wide norm = scaled(sink, lanes_f64_rsqrt(positive(2.0 * d.length * d.reach * sum)));
    Wide large = sum * norm, small = mass * norm;
    put_spinor(sink, is_initial ? 0 : 4, d, false, is_initial ? large : -large);
    put_spinor(sink, is_initial ? 4 : 0, d, true, small);
    put_spinor(sink, is_initial ? 8 : 12, d, false, small);
    put_spinor(sink, is_initial ? 12 : 8, d, true, is_initial ? large : -large);
}

LANES_INLINE void put_vector(Sink sink, unsigned k, Wide t, Wide x, Wide y, Wide z) {
    put_pair(sink, k, scaled(sink, t), scaled(sink, x));
    put_pair(sink, k + 2, scaled(sink, y), scaled(sink, z));
}

/* The x and y axes, turned the shortest way from the nearer pole. Returns 1 / length. */
LANES_INLINE Wide transverse_vectors(Sink sink, Direction d) {
    Wide t = 1.0 / positive(d.length * d.reach), inverse = d.reach * t, xy = d.x * d.y * t;
    Wide side = lanes_f64_select(d.backward, lanes_f64_broadcast(-1), lanes_f64_broadcast(1));
    Wide zero = lanes_f64_zero();
    put_vector(sink, 0, zero, 1.0 - d.x * d.x * t, -xy, -side * d.x * inverse);
    put_vector(sink, 4, zero, -side * xy, side * (1.0 - d.y * d.y * t), -d.y * inverse);
    return inverse;
}

LANES_INLINE void massive_vector(Sink sink, const Wide p[4], Wide inverse_mass) {
    Wide length;
    Direction d = massive_direction(p, &length);
    Wide weight = transverse_vectors(sink, d) * p[0] * inverse_mass;
    put_vector(sink, 8, length * inverse_mass, weight * d.x, weight * d.y, weight * d.z);
}

/* The states above are those along z, turned by R(φ, θ, -φ) in the forward hemisphere. In the other
 * it is R(φ, θ, φ) for spinors and R(φ, θ, φ + π) for vectors. On the axis, φ is 0. */
LANES_INLINE void azimuth(Sink sink, const Wide p[4], bool is_vector, bool is_initial) {
    Wide across = p[1] * p[1] + p[2] * p[2], least = LEAST_SPEED * LEAST_SPEED * p[0] * p[0];
    lanes_f64_mask on_axis = lanes_f64_le(across, least);
    lanes_f64_mask backward = lanes_f64_mask_and(lanes_f64_lt(p[3], lanes_f64_zero()),
                                                 lanes_f64_lt(least, across + p[3] * p[3]));
    Wide inverse = lanes_f64_rsqrt(positive(across));
    Wide re = lanes_f64_select(on_axis, lanes_f64_broadcast(1), p[1] * inverse);
    Wide im =
        lanes_f64_select(on_axis, lanes_f64_zero(), (is_initial ? -1.0 : 1.0) * p[2] * inverse);
    if (is_vector)
        re = lanes_f64_select(backward, -re, re);
    else
        im = lanes_f64_select(backward, -im, im);
    put_pair(sink, 0, re, im);
    put_pair(sink, 2, re, -im);
}

/* The further π turns e1 and e2 round, and a negative mass one spinor against the other. A leg that
 * is at rest for massive_direction() is forward. */
LANES_INLINE Wide coupling_sign(const Wide p[4], double mass) {
    Wide length, sign = lanes_f64_broadcast(copysign(1.0, mass));
    return lanes_f64_select(massive_direction(p, &length).backward, -sign, sign);
}

/* Products that are collinear and massless leave only rounding errors, of either sign. */
LANES_INLINE Wide resonant_mass(const Wide k[4]) {
    return lanes_f64_sqrt(
        positive(lanes_f64_abs(k[0] * k[0] - k[1] * k[1] - k[2] * k[2] - k[3] * k[3])));
}

LANES_INLINE void pole(Sink sink, const Wide k[4], const double *mass, bool is_complex) {
    Wide distance = k[0] * k[0] - k[1] * k[1] - k[2] * k[2] - k[3] * k[3] - mass[0] * mass[0];
    Wide inverse =
        quiet_reciprocal(is_complex ? distance * distance + mass[1] * mass[1] : distance);
    if (is_complex)
        put_pair(sink, 0, distance * inverse, -mass[1] * inverse);
    else
        put(sink, 0, inverse);
}

LANES_INLINE Wide veto(const Wide k[4], const double *mass, double bwcutoff) {
    Wide offset = lanes_f64_abs((resonant_mass(k) - fabs(mass[0])) * mass[0]);
    return lanes_f64_select(lanes_f64_lt(offset, lanes_f64_broadcast(bwcutoff * mass[1])),
                            lanes_f64_zero(), lanes_f64_broadcast(1));
}

/* Clenshaw's recurrence, for the real or the imaginary parts. */
LANES_INLINE Wide chebyshev(const RunningSeries *series, Wide t, unsigned which) {
    Wide later = lanes_f64_zero(), sum = later;
    for (int n = (int)series->count - 1; n >= 0; n--) {
        Wide next = (n ? 2.0 : 1.0) * t * sum - later + series->terms[n][which];
        later = sum;
        sum = next;
    }
    return sum;
}

LANES_INLINE void running(const Task *task, Page page, Source source, Sink sink) {
    const RunningSeries *series = (const RunningSeries *)(task->numbers + source.mass);
    const double *given = series->follows_scale != 0 ? task->batch.scale : task->batch.alpha_s;
    if (!given) {
        put_pair(sink, 0, lanes_f64_broadcast(series->own[0]), lanes_f64_broadcast(series->own[1]));
        return;
    }
    lanes_f64 *gathered = page_doubles(task, page, source.out + 2, 0);
    LANES_FOR_LANES (lane, lanes_width()) {
        double x = given[event_of(task, page, lane)];
        bool is_covered = !isnan(x) && x >= series->least && x <= series->most;
        LANES_LANE(double, gathered, lane) = is_covered ? x : (double)NAN;
    }
    Wide root = lanes_f64_sqrt(lanes_f64_sqrt(lanes_f64_sqrt(gathered[sink.part])));
    Wide t = (root - series->middle) * series->slope;
    put_pair(sink, 0, chebyshev(series, t, 0), chebyshev(series, t, 1));
}

LANES_INLINE void run_source(const Task *task, Page page, Source source, unsigned part) {
    Sink sink = {page_slots(task, page, source.out, 1), part,
                 IS_SINGLE ? page_state(task, page, STATE_LEG_SCALE)[part] : lanes_f64_zero()};
    const double *mass = task->numbers + source.mass;
    Wide p[4];
    incoming_momentum(task, page, source.legs, part, p);
    if (source.momentum_out != NO_SLOT) {
        Sink momentum = {page_slots(task, page, source.momentum_out, 4), part, sink.scale};
        put_pair(momentum, 0, p[0], p[1]);
        put_pair(momentum, 2, p[2], p[3]);
    }
    bool is_initial = source.legs < 1u << task->program.initial_count;
    if (source.kind > SOURCE_MASSIVE_VECTOR)
        sink.scale = lanes_f64_broadcast(1);
    if (source.kind <= SOURCE_RESONANT_VECTOR && !is_initial) {
        LANES_UNROLL
        for (unsigned mu = 0; mu < 4; mu++)
            p[mu] = -p[mu];
    }
    switch (source.kind) {
    case SOURCE_MASSLESS_SPINOR: massless_spinor(sink, p); break;
    case SOURCE_MASSIVE_SPINOR:
        massive_spinor(sink, p, lanes_f64_broadcast(*mass), is_initial);
        break;
    case SOURCE_MASSLESS_VECTOR: transverse_vectors(sink, direction_of(p, p[0])); break;
    case SOURCE_MASSIVE_VECTOR:
        massive_vector(sink, p, lanes_f64_broadcast(1 / fabs(*mass)));
        break;
    case SOURCE_SPINOR_AZIMUTH:
    case SOURCE_VECTOR_AZIMUTH:
        if (!IS_SINGLE)
            azimuth(sink, p, source.kind == SOURCE_VECTOR_AZIMUTH, is_initial);
        break;
    case SOURCE_COUPLING_SIGN: put(sink, 0, coupling_sign(p, *mass)); break;
    case SOURCE_RESONANT_SPINOR:
        massive_spinor(sink, p, copysign(1.0, *mass) * resonant_mass(p), false);
        break;
    case SOURCE_RESONANT_VECTOR: massive_vector(sink, p, 1.0 / resonant_mass(p)); break;
    case SOURCE_REAL_POLE: pole(sink, p, mass, false); break;
    case SOURCE_COMPLEX_POLE: pole(sink, p, mass, true); break;
    case SOURCE_RUNNING: running(task, page, source, sink); break;
    case SOURCE_VETO: put(sink, 0, veto(p, mass, task->numbers[NUMBER_BWCUTOFF])); break;
    case SOURCE_INVERSE_ENERGY: put(sink, 0, quiet_reciprocal(lanes_f64_abs(p[0]))); break;
    case SOURCE_GS:
        put(sink, 0, lanes_f64_sqrt(4 * M_PI * page_state(task, page, STATE_ALPHA_S)[part]));
        break;
    default: break;
    }
}

LANES_INLINE void run_form_factor(const Task *task, Page page, Source source, unsigned part) {
    Sink sink = {page_slots(task, page, source.out, 2), part, lanes_f64_zero()};
    WideComplex value = run_formula(task, page, source.mass, part);
    put_pair(sink, 0, value.re, value.im);
}

/* Form factors come last. They have a loop of their own, which leaves the other its registers. */
LANES_INLINE void run_form_factors(const Task *task, Page page, lanes_team team) {
    const Program *program = &task->program;
    LANES_NO_UNROLL
    for (unsigned k = team.group; k < program->form_factor_count * LANES_PARTS; k += team.groups)
        run_form_factor(task, page, program->sources[program->source_count + k / LANES_PARTS],
                        k % LANES_PARTS);
}

LANES_INLINE void run_sources(const Task *task, Page page, lanes_team team) {
    for (unsigned k = team.group; k < task->program.source_count; k += team.groups) {
        Source source;
        lanes_read_16(&source, task->program.sources + k);
        for (unsigned part = 0; part < LANES_PARTS; part++)
            run_source(task, page, source, part);
    }
    if (__builtin_expect(task->program.form_factor_count != 0, 0))
        run_form_factors(task, page, team);
}

#endif
