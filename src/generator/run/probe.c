/* A probe is a family of points: a chain of two-body decays with fixed random numbers, in which
 * some masses or one angle shrink with λ. */
#define LANES_ARCH_SCALAR /* for the cuts of one point at a time */

#include "generator/run/probe.h"

#include "generator/run/classes.h"
#include "generator/run/cuts_on_lanes.h"
#include "kinematics/rambo.h"

#include <amplane/evaluate.h>

#include <string.h>

enum { PROBES = 3, STEPS = 3, MAX_TRIALS = 3000 };

/* The cuts must let a probe come this near. */
#define CLOSEST 1e-8

typedef struct {
    SingularLimit limit;
    const Cuts *cuts;
    const RunCard *card;
    Kinematics kinematics;
    double energy;    /* of the beams together */
    Interval *masses; /* cuts_mass of each set; `most` is 0 until it is first needed */

    /* Sets whose mass is drawn directly, as it would rarely fit by chance. They nest. */
    ARRAY(unsigned) clusters;
    unsigned emitter; /* of a soft set: the smallest cluster around it, or else all final legs */

    Random random;
    double lambda;
    Momentum momenta[KINEMATICS_MAX_LEGS]; /* in the partonic frame */
} Prober;

static Interval masses_of(Prober *prober, unsigned set) {
    if (prober->masses[set].most == 0)
        prober->masses[set] = cuts_mass(prober->cuts, set);
    return prober->masses[set];
}

/* NaN if there is no room, which no cut lets pass. */
static double draw_mass(Prober *prober, unsigned set, double room) {
    SingularLimit limit = prober->limit;
    if (leg_count(set) == 1)
        return masses_of(prober, set).least;
    if (set == limit.set && limit.kind == LIMIT_POLE)
        return limit.mass * (1 + prober->lambda);
    Interval range = overlap(masses_of(prober, set), (Interval){0, room});
    if (set == prober->emitter)
        range = overlap(range, masses_of(prober, set & ~limit.set));
    double share = random_uniform(&prober->random);
    if (set == prober->cuts->final_set)
        share *= share * share;
    double mass =
        range.least <= range.most ? range.least + (range.most - range.least) * share : NAN;
    return mass * (set == limit.set         ? prober->lambda
                   : set == prober->emitter ? 1 + prober->lambda
                                            : 1);
}

/* The part of the set that leaves it first. */
static unsigned draw_part(Prober *prober, unsigned set) {
    if (set == prober->emitter ||
        (set == prober->cuts->final_set && prober->limit.kind == LIMIT_BEAM))
        return prober->limit.set;
    unsigned rest = set;
    for (int skipped = (int)(random_uniform(&prober->random) * leg_count(set)); skipped; skipped--)
        rest &= rest - 1;
    unsigned part = rest & -rest;
    FOR_EACH (cluster, prober->clusters)
        if (*cluster & part && !(*cluster & ~set) && *cluster != set)
            part |= *cluster;
    return part;
}

static double decay_momentum(double mass, double a, double b) {
    return sqrt((mass - a - b) * (mass + a + b) * (mass - a + b) * (mass + a - b)) / (2 * mass);
}

/* The mass is given, since a fast parent's components have lost its digits. */
static void leave_rest_frame(const Momentum parent, double mass, Momentum p) {
    double energy = (parent[0] * p[0] + dot3(parent, p)) / mass;
    double shift = (p[0] + energy) / (parent[0] + mass);
    p[0] = energy;
    for (int mu = 1; mu < 4; mu++)
        p[mu] += shift * parent[mu];
}

static void decay(Prober *prober, unsigned set, const Momentum parent, double mass) {
    if (leg_count(set) == 1) {
        memcpy(prober->momenta[first_leg(set)], parent, sizeof(Momentum));
        return;
    }
    SingularLimit limit = prober->limit;
    unsigned first = draw_part(prober, set), second = set ^ first;
    double a, b;
    if (set == prober->emitter) {
        b = leg_count(second) == 1 ? draw_mass(prober, second, 0) : mass / (1 + prober->lambda);
        a = draw_mass(prober, first, b);
    } else {
        a = draw_mass(prober, first, mass - masses_of(prober, second).least);
        b = draw_mass(prober, second, mass - a);
    }
    double polar = acos(2 * random_uniform(&prober->random) - 1), sign = 1;
    double azimuth = 2 * M_PI * random_uniform(&prober->random);
    if (first == limit.set && limit.kind == LIMIT_BEAM) {
        polar = prober->lambda;
        sign = limit.beam ? -1 : 1;
    }
    double size = a + b < mass ? decay_momentum(mass, a, b) : NAN, pt = size * sin(polar);
    Momentum p = {hypot(size, a), pt * cos(azimuth), pt * sin(azimuth), sign * size * cos(polar)};
    Momentum q = {hypot(size, b), -p[1], -p[2], -p[3]};
    leave_rest_frame(parent, mass, p);
    leave_rest_frame(parent, mass, q);
    decay(prober, first, p, a);
    decay(prober, second, q, b);
}

/* E + |pz| and E - |pz| of a whole beam. */
static Interval beam_cone(const Prober *prober, int beam) {
    double energy = prober->card->ebeam[beam];
    double mass = prober->card->lpp[beam] ? 0 : prober->kinematics.masses[beam];
    double large = energy + sqrt(energy * energy - mass * mass);
    return (Interval){mass * mass / large, large};
}

/* Returns the boost to the laboratory, as e^y. */
static double build_point(Prober *prober, uint64_t seed, double lambda) {
    prober->random.state = seed;
    prober->lambda = lambda;
    const int *lpp = prober->card->lpp;
    unsigned all = prober->cuts->final_set;
    double mass = lpp[0] || lpp[1] ? draw_mass(prober, all, prober->energy) : prober->energy;
    if (mass > prober->energy)
        mass = NAN;
    const Momentum total = {mass, 0, 0, 0};
    decay(prober, all, total, mass);
    memcpy(prober->momenta[0], total, sizeof total);
    if (prober->kinematics.initial_legs == 1)
        return 1;
    const double *masses = prober->kinematics.masses;
    double size = decay_momentum(mass, masses[0], masses[1]);
    for (int beam = 0; beam < 2; beam++) {
        const Momentum p = {hypot(size, masses[beam]), 0, 0, beam ? -size : size};
        memcpy(prober->momenta[beam], p, sizeof p);
    }
    /* A beam of fixed energy fixes the boost. Between two PDFs, any modest one will do. */
    double most = beam_cone(prober, 0).most / (prober->momenta[0][0] + size);
    double least = (prober->momenta[1][0] + size) / beam_cone(prober, 1).most;
    if (!lpp[0] || !lpp[1])
        return lpp[0] ? least : most;
    return fmax(least, fmin(most, exp(4 * random_uniform(&prober->random) - 2)));
}

static bool passes_cuts(const Prober *prober, double boost) {
    LanePoint point = {0};
    FOR_LEGS_OF (leg, prober->cuts->final_set) {
        const double *p = prober->momenta[leg];
        double mass = prober->cuts->masses[leg], large = p[0] + fabs(p[3]);
        double small = (mass * mass + p[1] * p[1] + p[2] * p[2]) / large;
        point.legs[leg] = (LightCone){(p[3] > 0 ? large : small) * boost,
                                      (p[3] > 0 ? small : large) / boost, p[1], p[2]};
    }
    point.total = cone_sum(&point, prober->cuts->final_set);
    return lanes_any(cuts_pass(prober->cuts, &point));
}

static void find_clusters(Arena *arena, Prober *prober) {
    SingularLimit limit = prober->limit;
    unsigned all = prober->cuts->final_set;
    if (limit.kind == LIMIT_SOFT && limit.set != all)
        prober->emitter = all;
    APPEND(arena, prober->clusters, limit.set);
    /* Backwards, so that a chain's resonances come first. */
    for (size_t k = prober->cuts->mass2.count; k-- > 0;) {
        const CutWindow *window = &prober->cuts->mass2.items[k];
        bool fits =
            !window->is_veto && window->interval.most < INFINITY && window->set != limit.set;
        FOR_EACH (cluster, prober->clusters) {
            unsigned common = *cluster & window->set;
            fits &= !common || common == *cluster || common == window->set;
        }
        if (!fits)
            continue;
        APPEND(arena, prober->clusters, window->set);
        if (prober->emitter && !(limit.set & ~window->set))
            prober->emitter &= window->set;
    }
}

/* The power of λ in the volume of a decade of it, with the flux. */
static int volume_power(const Prober *prober) {
    int legs = leg_count(prober->limit.set);
    switch (prober->limit.kind) {
    case LIMIT_POLE: return 1;
    case LIMIT_SOFT:
        return prober->emitter ? 2 * legs : 2 * legs - 6; /* σ ~ |M|² ŝ^(n - 3), and x f(x) ~ 1 */
    case LIMIT_BEAM: return 2 * legs;
    default: return 2 * legs - 2;
    }
}

/* What is integrable loses a factor of 10 or more in each decade. Noise from rounding, where |M|²
 * vanishes, follows no power. */
static bool keeps_growing(const double values[STEPS], int power) {
    double first = values[1] / values[0] / pow(10, power);
    double second = values[2] / values[1] / pow(10, power);
    return first > 0.7 && second > 0.7 && fabs(second / first - 1) < 0.2;
}

static double beams_energy(const Prober *prober) {
    if (prober->kinematics.initial_legs == 1)
        return fabs(prober->kinematics.masses[0]);
    Interval a = beam_cone(prober, 0), b = beam_cone(prober, 1);
    return sqrt((a.most + b.least) * (a.least + b.most));
}

bool diverges_in(Arena *arena, SingularLimit limit, const Cuts *cuts, const Outline *outline,
                 const RunCard *card) {
    Prober prober = {.limit = limit,
                     .cuts = cuts,
                     .card = card,
                     .kinematics = outline_kinematics(outline),
                     .masses = NEW(arena, Interval, cuts->final_set + 1)};
    prober.energy = beams_energy(&prober);
    find_clusters(arena, &prober);

    /* An angle enters the propagators as its square, so rounding allows less of it. */
    double widest = limit.kind == LIMIT_BEAM || limit.kind == LIMIT_COLLINEAR ? 1e-3 : 1e-6;
    Momentum momenta[PROBES * STEPS][KINEMATICS_MAX_LEGS];
    size_t count = 0;
    Random seeds = {0};
    for (int trial = 0; trial < MAX_TRIALS && count < COUNT_OF(momenta); trial++) {
        uint64_t seed = (uint64_t)(random_uniform(&seeds) * 0x1p63);
        if (!passes_cuts(&prober, build_point(&prober, seed, CLOSEST)))
            continue;
        for (int step = 0; step < STEPS; step++) {
            build_point(&prober, seed, widest / pow(10, step));
            memcpy(momenta[count++], prober.momenta, sizeof prober.momenta);
        }
    }
    if (count == 0)
        return false;

    double values[PROBES * STEPS];
    amplane_batch batch = {.size = sizeof batch,
                           .count = count,
                           .momenta = momenta,
                           .event_stride = sizeof *momenta / sizeof(double),
                           .leg_stride = 4,
                           .component_stride = 1,
                           .subprocess = outline->number,
                           .values = values};
    amplane_error error;
    if (amplane_evaluate(outline->process, &batch, &error))
        rethrow(&error);
    size_t growing = 0;
    for (size_t k = 0; k < count; k += STEPS)
        growing += keeps_growing(values + k, volume_power(&prober));
    return 2 * growing > count / STEPS;
}
