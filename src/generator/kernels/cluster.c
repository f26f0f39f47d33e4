/* Completes the weights of points whose scales or cuts come from their clustering. Each point is
 * merged by itself, in scalar code; alpha_s and the densities are then taken on lanes. */
#include "generator/clustering/verdict.h"
#include "generator/kernels/luminosity.h"

#define OWN(value) LANES_LANE(double, &(value), lane)

/* As DensityStep. One that does nothing has equal scales. */
typedef struct {
    lanes_int set;
    lanes_real fraction, from2, to2;
} LaneStep;

/* As ClusterVerdict. A vertex that a point lacks has the scale 0. */
typedef struct {
    lanes_real passes; /* 1 or 0 */
    Scales scales;
    lanes_real shower2;
    lanes_int diagram;
    lanes_real vertices2[MAX_MERGES];
    LaneStep steps[2][MAX_MERGES];
} LaneVerdict;

/* A history's steps hold their sets in place of their codes, and fractions in place of their x,
 * until the flavour is drawn. As MadEvent's, a step has the x of the vertex before it. */
LANES_HOST_DEVICE void note_history(const ClusterVerdict *verdict, EventHistory *history) {
    history->vertex_count = verdict->vertex_count;
    for (int k = 0; k < verdict->vertex_count; k++)
        history->vertex_scales[k] = sqrt(verdict->vertices2[k]);
    for (int beam = 0; beam < 2; beam++)
        for (int k = 0; k < MAX_MERGES - 1; k++) {
            const DensityStep *found = &verdict->steps[beam][k];
            BeamStep step = {0, 0, 0};
            if (k < verdict->step_counts[beam]) {
                step.pdg = (int32_t)found->set;
                step.x = found->fraction_before;
                step.scale = sqrt(found->to2);
            }
            history->beams[beam].steps[k + 1] = step;
        }
    for (int leg = 0; leg < KINEMATICS_MAX_LEGS; leg++)
        history->jet_scales[leg] = verdict->jet_scales[leg];
}

/* In the partonic frame, whatever that of the helicities is. */
LANES_INLINE void partonic_momenta(const Maps *maps, const LanePoint *point,
                                   lanes_real p[KINEMATICS_MAX_LEGS][4]) {
    lanes_real boost = partonic_boost(point), energy = point->total.plus * boost;
    for (int leg = 2; leg < maps->legs; leg++) {
        lanes_real plus = point->legs[leg].plus * boost, minus = point->legs[leg].minus / boost;
        p[leg][0] = (plus + minus) / 2;
        p[leg][1] = point->legs[leg].x;
        p[leg][2] = point->legs[leg].y;
        p[leg][3] = (plus - minus) / 2;
    }
    double a2 = maps->masses[0] * maps->masses[0], b2 = maps->masses[1] * maps->masses[1];
    p[0][0] = (energy + (a2 - b2) / energy) / 2;
    p[1][0] = energy - p[0][0];
    p[0][1] = p[0][2] = p[1][1] = p[1][2] = lanes_zero();
    p[0][3] = lanes_sqrt(lanes_max(p[0][0] * p[0][0] - a2, 0));
    p[1][3] = -p[0][3];
}

/* MadEvent drops the points whose densities would be needed below 2 GeV. */
LANES_HOST_DEVICE bool is_perturbative(const BeamPair *beams, const ClusterVerdict *verdict) {
    for (int beam = 0; beam < 2; beam++)
        if (beams->has_pdf[beam] && !verdict->is_fixed[beam] &&
            !(verdict->factorisation2[beam] >= 4))
            return false;
    return true;
}

/* `found` comes in with the run card's scales, which stay for a point that fails. */
LANES_NOINLINE void cluster_lanes(const Integrand *integrand, const LanePoint *point,
                                  unsigned count, LaneVerdict *found, EventHistory *histories) {
    const ClusterTable *table = &integrand->clustering;
    const ScaleChoice *choice = &integrand->scales;
    const bool is_given = choice->kind != SCALE_CLUSTERING;
    lanes_real p[KINEMATICS_MAX_LEGS][4];
    partonic_momenta(&integrand->maps, point, p);
    LANES_FOR_LANES (lane, count) {
        Momentum momenta[KINEMATICS_MAX_LEGS];
        for (int k = 0; k < 4 * table->legs; k++)
            momenta[k / 4][k % 4] = OWN(p[k / 4][k % 4]);
        ClusterVerdict verdict;
        verdict.renormalisation2 =
            is_given ? OWN(found->scales.renormalisation2) : choice->renormalisation2;
        for (int leg = 0; leg < 2; leg++) {
            const int beam = leg != integrand->is_mirrored;
            verdict.is_fixed[leg] = choice->factorisation2[beam] > 0;
            verdict.factorisation2[leg] =
                is_given ? OWN(found->scales.factorisation2[beam]) : choice->factorisation2[beam];
        }
        int32_t *diagram = &LANES_LANE(int32_t, &found->diagram, lane);
        if (!cluster_event(table, momenta, *diagram, &verdict) ||
            !is_perturbative(&integrand->maps.beams, &verdict))
            break;

        *diagram = table->rules.is_matched ? verdict.diagram : *diagram;
        OWN(found->passes) = 1;
        OWN(found->scales.renormalisation2) = verdict.renormalisation2;
        OWN(found->shower2) = verdict.shower2;
        for (int k = 0; k < verdict.vertex_count; k++)
            OWN(found->vertices2[k]) = verdict.vertices2[k];
        for (int leg = 0; leg < 2; leg++) {
            OWN(found->scales.factorisation2[leg != integrand->is_mirrored]) =
                verdict.factorisation2[leg];
            for (int k = 0; k < verdict.step_counts[leg]; k++) {
                const DensityStep *step = &verdict.steps[leg][k];
                LANES_LANE(int32_t, &found->steps[leg][k].set, lane) = (int32_t)step->set;
                OWN(found->steps[leg][k].fraction) = step->fraction;
                OWN(found->steps[leg][k].from2) = step->from2;
                OWN(found->steps[leg][k].to2) = step->to2;
            }
        }
        if (histories)
            note_history(&verdict, &histories[lane]);
    }
}

/* The quark that a beam has become once it has lost the set's final legs, or 0 for a gluon. */
LANES_HOST_DEVICE int parton_of_set(const PartonPair *flavour, unsigned set) {
    int code = 0;
    for (int leg = 0; set >> leg; leg++)
        code += set >> leg & 1 ? flavour->quarks[leg] : 0;
    return abs(code) <= HEAVIEST_QUARK ? code : 0;
}

/* It is 0 for a heavy quark below its threshold. */
LANES_NOINLINE lanes_real density_ratio(const Integrand *integrand, const LaneStep *step, int beam,
                                        lanes_int flavours, lanes_real x) {
    lanes_int sets = step->set, own = lanes_int_broadcast(-1);
    LANES_FOR_LANES (lane, lanes_width()) {
        const PartonPair *flavour = &integrand->flavours[LANES_LANE(int32_t, &flavours, lane)];
        int code = parton_of_set(flavour, (unsigned)LANES_LANE(int32_t, &sets, lane));
        LANES_LANE(int32_t, &own, lane) =
            integrand->parton_columns[HEAVIEST_QUARK + code * flavour->signs[beam]];
    }
    const lanes_mask is_step = lanes_lt(step->from2, step->to2);
    unsigned columns = 0;
    for (int column = 0; column < PDF_MAX_FLAVOURS; column++)
        columns |= (unsigned)lanes_any(lanes_mask_and(is_step, lanes_int_eq(own, column)))
                   << column;
    x *= step->fraction;
    lanes_real densities[2], xf[PDF_MAX_FLAVOURS];
    LANES_NO_UNROLL
    for (int end = 0; end < 2; end++) {
        pdf_evaluate(&integrand->pdf, x, end ? step->to2 : step->from2, columns, xf);
        densities[end] = lanes_zero();
        for (unsigned rest = columns; rest; rest &= rest - 1)
            densities[end] = lanes_select(lanes_int_eq(own, (int32_t)lanes_lowest_bit(rest)),
                                          xf[lanes_lowest_bit(rest)], densities[end]);
    }
    lanes_mask is_there = lanes_ge(densities[0], 1e-10 * x);
    lanes_real ratio = densities[1] / lanes_select(is_there, densities[0], 1);
    return lanes_select(is_step, lanes_select(is_there, ratio, 0), 1);
}

LANES_INLINE lanes_real matching_factor(const Integrand *integrand, const LanePoint *point,
                                        const LaneVerdict *found, lanes_real alpha_s,
                                        lanes_int flavours) {
    const BeamPair *beams = &integrand->maps.beams;
    const int most = integrand->clustering.legs - 3;
    lanes_real factor = lanes_broadcast(1);
    for (int k = 0; k < most && lanes_any(lanes_gt(found->vertices2[k], 0)); k++) {
        lanes_real scale2 = integrand->clustering.rules.vertex_factor2 * found->vertices2[k];
        lanes_mask is_vertex = lanes_gt(scale2, 0);
        scale2 = lanes_select(is_vertex, scale2, found->scales.renormalisation2);
        factor *= lanes_select(is_vertex, alpha_s_at(&integrand->alpha_s, scale2) / alpha_s, 1);
    }
    for (int beam = 0; beam < 2; beam++)
        for (const LaneStep *step = found->steps[beam];
             beams->has_pdf[beam] && step < found->steps[beam] + most &&
             lanes_any(lanes_lt(step->from2, step->to2));
             step++)
            factor *=
                density_ratio(integrand, step, beam, flavours, beam_fraction(beams, point, beam));
    return factor;
}

LANES_HOST_DEVICE void name_partons(const PartonPair *flavour, EventHistory *history) {
    for (int beam = 0; beam < 2; beam++) {
        BeamLine *line = &history->beams[beam];
        for (; line->count > 0 && line->count < MAX_MERGES && line->steps[line->count].scale > 0;
             line->count++) {
            BeamStep *step = &line->steps[line->count];
            int code = parton_of_set(flavour, (unsigned)step->pdg);
            step->pdg = code ? code : GLUON;
            step->x *= line->steps[0].x;
        }
    }
}

LANES_BOUNDED_KERNEL(cluster_points, WeighArguments, 256, 1) {
    const Integrand *integrand = args.integrand;
    const bool is_matched = integrand->clustering.rules.is_matched;
    LANES_FOR_ROWS (rows, team, args.points.rows) {
        LanePoint point;
        point_load(&integrand->maps, &args.points, rows, &point);
        LaneVerdict found;
        found.passes = lanes_zero();
        found.scales = scales_of(&integrand->scales, &point);
        found.shower2 = found.scales.factorisation2[0];
        found.diagram = lanes_int_load_rows(args.points.diagram, rows);
        const LaneStep idle = {lanes_int_broadcast(0), lanes_broadcast(1), found.shower2,
                               found.shower2};
        for (int k = 0; is_matched && k < integrand->clustering.legs - 3; k++) {
            found.vertices2[k] = lanes_zero();
            found.steps[0][k] = found.steps[1][k] = idle;
        }
        EventHistory *histories = args.histories ? args.histories + rows.first : NULL;
        cluster_lanes(integrand, &point, (unsigned)rows.count, &found, histories);

        lanes_real alpha_s = alpha_s_at(&integrand->alpha_s, found.scales.renormalisation2);
        lanes_store_rows(args.points.alpha_s, rows, alpha_s);
        lanes_store_rows(args.points.renormalisation_scale, rows,
                         lanes_sqrt(found.scales.renormalisation2));
        const bool draws = args.draws || is_matched; /* the factor depends on the flavour */
        lanes_real for_flavour =
            draws ? prepare_draws(args.source, &args.points, rows) : lanes_zero();
        Luminosity luminosity =
            luminosity_of(integrand, &point, &found.scales, draws ? &for_flavour : NULL);
        lanes_real factor = found.passes;
        if (is_matched)
            factor *= matching_factor(integrand, &point, &found, alpha_s, luminosity.flavour);
        store_factor(&args.points, rows, factor * lanes_load_rows(args.points.factor, rows),
                     &luminosity);
        if (!args.draws)
            continue;
        store_scales(&args.points, rows, found.shower2);
        lanes_int_store_rows(args.points.clustered_diagram, rows, found.diagram);
        if (!histories)
            continue;
        begin_histories(integrand, &point, &found.scales, &luminosity, factor, rows,
                        args.histories);
        LANES_FOR_LANES (lane, rows.count)
            name_partons(&integrand->flavours[LANES_LANE(int32_t, &luminosity.flavour, lane)],
                         &histories[lane]);
    }
}
