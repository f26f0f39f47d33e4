/* All of a point's weight but |M|², and the momenta and the coupling that that needs. */
#include "generator/kernels/luminosity.h"

typedef struct {
    lanes_real p[KINEMATICS_MAX_LEGS][4];
} LaneMomenta;

/* To the rest frame of a set of legs. */
LANES_INLINE void boost_to_legs(unsigned set, int legs, LaneMomenta *momenta) {
    lanes_real frame[4] = {lanes_zero(), lanes_zero(), lanes_zero(), lanes_zero()};
    for (int leg = 0; leg < legs; leg++)
        for (int mu = 0; set >> leg & 1 && mu < 4; mu++)
            frame[mu] += momenta->p[leg][mu];
    lanes_real mass = lanes_sqrt((frame[0] - frame[3]) * (frame[0] + frame[3]) -
                                 frame[1] * frame[1] - frame[2] * frame[2]);
    for (int leg = 0; leg < legs; leg++) {
        lanes_real *p = momenta->p[leg];
        lanes_real energy =
            (frame[0] * p[0] - frame[1] * p[1] - frame[2] * p[2] - frame[3] * p[3]) / mass;
        lanes_real shift = (energy + p[0]) / (mass + frame[0]);
        p[0] = energy;
        for (int mu = 1; mu < 4; mu++)
            p[mu] = set == 1u << leg ? lanes_zero() : p[mu] - shift * frame[mu];
    }
}

/* Gives the momenta in the frame of the helicities, and returns the flux: 2M for a decay. */
LANES_NOINLINE lanes_real frame_momenta(const Integrand *integrand, const LanePoint *point,
                                        LaneMomenta *momenta) {
    const Maps *maps = &integrand->maps;
    lanes_real boost = partonic_boost(point), back = 1 / boost;
    lanes_real energy = point->total.plus * boost;
    for (int leg = 0; leg < maps->legs; leg++) {
        lanes_real *p = momenta->p[leg];
        p[0] = energy;
        p[1] = p[2] = p[3] = lanes_zero();
        if (leg < maps->initial_legs || maps->legs == maps->initial_legs + 1)
            continue;
        lanes_real plus = point->legs[leg].plus * boost, minus = point->legs[leg].minus * back;
        p[0] = (plus + minus) / 2;
        p[1] = point->legs[leg].x;
        p[2] = point->legs[leg].y;
        p[3] = (plus - minus) / 2;
    }
    lanes_real flux = 2 * energy;
    if (maps->initial_legs == 2) {
        double a = maps->masses[0], b = maps->masses[1];
        lanes_real s = energy * energy;
        flux = 2 * lanes_sqrt((s - (a + b) * (a + b)) * (s - (a - b) * (a - b)));
        momenta->p[0][0] = (s + (a * a - b * b)) / (2 * energy);
        momenta->p[1][0] = (s - (a * a - b * b)) / (2 * energy);
        momenta->p[0][3] = a == 0   ? momenta->p[0][0]
                           : b == 0 ? momenta->p[1][0]
                                    : flux / (4 * energy);
        momenta->p[1][3] = -momenta->p[0][3];
    }
    for (int leg = 0; integrand->is_mirrored && leg < maps->legs; leg++)
        for (int mu = 2; mu < 4; mu++)
            momenta->p[leg][mu] = 0 - momenta->p[leg][mu];
    if (integrand->frame_legs)
        boost_to_legs(integrand->frame_legs, maps->legs, momenta);
    return flux;
}

LANES_BOUNDED_KERNEL(weigh_points, WeighArguments, 256, 1) {
    const Integrand *integrand = args.integrand;
    const Maps *maps = &integrand->maps;
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        LanePoint point;
        point_load(maps, &args.points, rows, &point);
        LaneMomenta momenta;
        lanes_real flux = frame_momenta(integrand, &point, &momenta);
        for (int k = 0; k < 4 * maps->legs; k++)
            lanes_store_rows(COLUMN_OF(args.points.momenta, k), rows, momenta.p[k / 4][k % 4]);
        Scales scales = scales_of(&integrand->scales, &point);
        lanes_store_rows(args.points.alpha_s, rows,
                         alpha_s_at(&integrand->alpha_s, scales.renormalisation2));
        lanes_store_rows(args.points.renormalisation_scale, rows,
                         lanes_sqrt(scales.renormalisation2));
        lanes_real volume = lanes_load_rows(args.points.volume, rows);
        /* Massive partons can lack the energy for their own masses. */
        lanes_real factor = lanes_select(lanes_gt(flux, 0), integrand->unit * volume / flux, 0);
        if (integrand->clustering.diagram_count) {
            lanes_store_rows(args.points.factor, rows, factor);
            continue;
        }

        lanes_real for_flavour =
            args.draws ? prepare_draws(args.source, &args.points, rows) : lanes_zero();
        Luminosity luminosity =
            luminosity_of(integrand, &point, &scales, args.draws ? &for_flavour : NULL);
        store_factor(&args.points, rows, factor, &luminosity);
        if (args.draws)
            store_scales(&args.points, rows,
                         lanes_max(scales.factorisation2[0], scales.factorisation2[1]));
        if (args.histories)
            begin_histories(integrand, &point, &scales, &luminosity, lanes_broadcast(1), rows,
                            args.histories);
    }
}
