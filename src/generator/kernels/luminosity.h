/* The part of a point's weight that follows from its scales. For kernels. */
#ifndef AMPLANE_GENERATOR_KERNELS_LUMINOSITY_H
#define AMPLANE_GENERATOR_KERNELS_LUMINOSITY_H

#include "generator/kernels/rows.h"
#include "generator/run/on_lanes.h"
#include "pdf/interpolate.h"

typedef struct {
    lanes_real sum, magnitude; /* of f_a f_b over the flavours */
    lanes_real drawn;          /* the same of one flavour, */
    lanes_int flavour;         /* which is this */
} Luminosity;

LANES_INLINE lanes_real beam_fraction(const BeamPair *beams, const LanePoint *point, int beam) {
    return lanes_min(beam ? point->total.minus / beams->minus : point->total.plus / beams->plus, 1);
}

/* With `random`, it draws a flavour. A set beyond the leading order can be negative. */
LANES_NOINLINE Luminosity luminosity_of(const Integrand *integrand, const LanePoint *point,
                                        const Scales *scales, const lanes_real *random) {
    const BeamPair *beams = &integrand->maps.beams;
    lanes_real xf[2][PDF_MAX_FLAVOURS], jacobian = lanes_broadcast(1);
    LANES_NO_UNROLL
    for (int beam = 0; beam < 2; beam++) {
        xf[beam][0] = lanes_broadcast(1);
        if (!beams->has_pdf[beam])
            continue;
        lanes_real x = beam_fraction(beams, point, beam);
        pdf_evaluate(&integrand->pdf, x, scales->factorisation2[beam != integrand->is_mirrored],
                     integrand->columns[beam], xf[beam]);
        jacobian /= x;
    }
    Luminosity luminosity = {lanes_zero(), lanes_zero(), lanes_zero(), lanes_int_broadcast(0)};
    for (int k = 0; k < integrand->flavour_count; k++) {
        const int32_t *columns = integrand->flavours[k].columns;
        lanes_real product = xf[0][columns[0]] * xf[1][columns[1]];
        luminosity.sum += product;
        luminosity.magnitude += lanes_abs(product);
    }
    lanes_real below = lanes_zero();
    for (int k = 0; random && k < integrand->flavour_count; k++) {
        const int32_t *columns = integrand->flavours[k].columns;
        lanes_real product = xf[0][columns[0]] * xf[1][columns[1]];
        lanes_mask is_reached =
            lanes_mask_and(lanes_le(below, *random * luminosity.magnitude), lanes_ne(product, 0));
        luminosity.flavour = lanes_int_select(is_reached, k, luminosity.flavour);
        luminosity.sum =
            lanes_select(is_reached, lanes_copysign(luminosity.magnitude, product), luminosity.sum);
        luminosity.drawn = lanes_select(is_reached, product * jacobian, luminosity.drawn);
        below += lanes_abs(product);
    }
    luminosity.sum *= jacobian;
    luminosity.magnitude *= jacobian;
    return luminosity;
}

/* Returns the random number for the flavour, and stores those for the engine. */
LANES_INLINE lanes_real prepare_draws(RandomSource source, const PointTable *points,
                                      lanes_rows rows) {
    lanes_random random = random_of(source, lanes_int_load_rows(points->trial, rows), STREAM_DRAWS);
    lanes_real for_flavour = lanes_uniform(&random);
    lanes_store_rows(points->helicity_random, rows, lanes_uniform(&random));
    lanes_store_rows(points->flow_random, rows, lanes_uniform(&random));
    return for_flavour;
}

LANES_INLINE void store_factor(const PointTable *points, lanes_rows rows, lanes_real rest,
                               const Luminosity *luminosity) {
    lanes_store_rows(points->factor, rows, rest * luminosity->sum);
    lanes_store_rows(points->factor_magnitude, rows, lanes_abs(rest) * luminosity->magnitude);
    lanes_int_store_rows(points->flavour, rows, luminosity->flavour);
}

/* What an event's record says of its scales, once `alpha_s` is stored. */
LANES_INLINE void store_scales(const PointTable *points, lanes_rows rows, lanes_real shower2) {
    lanes_store_rows(points->factorisation_scale, rows, lanes_sqrt(shower2));
    lanes_store_rows(points->raised_alpha_s, rows,
                     ALPHA_S_RAISE * lanes_load_rows(points->alpha_s, rows));
}

/* Gives each history its initial legs, and their densities times `rest` for a total. */
LANES_INLINE void begin_histories(const Integrand *integrand, const LanePoint *point,
                                  const Scales *scales, const Luminosity *luminosity,
                                  lanes_real rest, lanes_rows rows, EventHistory *histories) {
    const BeamPair *beams = &integrand->maps.beams;
    lanes_real total = rest * luminosity->drawn;
    lanes_int flavour = luminosity->flavour;
    for (int beam = 0; beam < 2; beam++) {
        lanes_real x = beam_fraction(beams, point, beam);
        lanes_real scale = lanes_sqrt(scales->factorisation2[beam != integrand->is_mirrored]);
        LANES_FOR_LANES (lane, rows.count) {
            EventHistory *history = &histories[rows.first + lane];
            const BeamStep step = {
                integrand->flavours[LANES_LANE(int32_t, &flavour, lane)].partons[beam],
                LANES_LANE(double, &x, lane), LANES_LANE(double, &scale, lane)};
            history->beams[beam].count = beams->has_pdf[beam];
            history->beams[beam].steps[0] = step;
            history->total_factor = LANES_LANE(double, &total, lane);
        }
    }
}

#endif
