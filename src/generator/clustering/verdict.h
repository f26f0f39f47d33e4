/* From an event and its diagram to the scales, the cut on jets and the factors of MLM matching.
 * Scalar code, for the host and for kernels. All scales are squares, and beams count as legs. */
#ifndef AMPLANE_GENERATOR_CLUSTERING_VERDICT_H
#define AMPLANE_GENERATOR_CLUSTERING_VERDICT_H

#include "generator/clustering/radiation.h"

/* The parton that a beam has become gets its density at `to2` in place of that at `from2`. */
typedef struct {
    unsigned set;                     /* the legs whose flavours add up to its own; 0 for a gluon */
    double fraction_before, fraction; /* of the initial leg's x, on either side of the vertex */
    double from2, to2;
} DensityStep;

typedef struct {
    /* These come in as the run card has them, with 0 for one that the clustering is to give. */
    double renormalisation2, factorisation2[2];
    bool is_fixed[2];

    double shower2; /* the larger factorisation scale of the hard process */
    int diagram;    /* that it was clustered along */

    /* With MLM alone. */
    int vertex_count, step_counts[2];
    double vertices2[MAX_MERGES];
    DensityStep steps[2][MAX_MERGES];
    double jet_scales[KINEMATICS_MAX_LEGS]; /* no squares */
} ClusterVerdict;

LANES_HOST_DEVICE bool passes_cluster_cuts(const ClusterTable *table, const MergeList *list,
                                           const Radiation *radiation) {
    for (int number = 0; number < table->legs - 3; number++) {
        const ClusterMerge *merge = &list->merges[number];
        if ((1u << merge->parts[0] | 1u << merge->parts[1]) & radiation->jets &&
            merge->scale2 < table->rules.least_jet2)
            return false;
    }
    for (int beam = 0; beam < 2; beam++) {
        int central = radiation->beams[beam].central;
        if (central != NO_MERGE && list->merges[central].scale2 < table->rules.least_central2)
            return false;
    }
    return true;
}

/* A coloured beam has the geometric mean of its last and central scales, and two whose colour runs
 * through the event share the larger. The renormalisation scale is the mean of both beams'. */
LANES_HOST_DEVICE void find_hard_scales(const ClusterTable *table, MergeList *list,
                                        const BeamMerges beams[2], ClusterVerdict *verdict) {
    const ClusterRules *rules = &table->rules;
    ClusterMerge *merges = list->merges;
    double *given = verdict->factorisation2, own[2], product = 1;
    const double core2 = merges[table->legs - 3].scale2;
    for (int beam = 0; beam < 2; beam++)
        if (beams[beam].last != NO_MERGE)
            merges[beams[beam].last].scale2 =
                fmax(merges[beams[beam].last].scale2, merges[beams[beam].first].scale2);
    for (int beam = 2; rules->is_matched && given[0] > 0 && given[1] > 0 && beam-- > 0;)
        if (beams[beam].central != NO_MERGE)
            merges[beams[beam].central].scale2 = given[beam];

    const int coloured = (beams[0].last != NO_MERGE) + (beams[1].last != NO_MERGE);
    for (int beam = 0; beam < 2; beam++) {
        own[beam] = coloured ? merges[beams[beam].first].scale2 : core2;
        if (beams[beam].last != NO_MERGE) {
            own[beam] = sqrt(merges[beams[beam].last].scale2 * merges[beams[beam].central].scale2);
            product *= own[beam];
        }
    }
    if (verdict->renormalisation2 == 0)
        verdict->renormalisation2 = rules->factor2 * (coloured == 2 ? sqrt(product)
                                                      : coloured    ? product
                                                                    : core2);
    if (coloured == 2 && beams[0].central == beams[1].central && given[0] + given[1] == 0)
        own[0] = own[1] = fmax(own[0], own[1]);
    for (int beam = 0; beam < 2; beam++)
        if (given[beam] == 0)
            given[beam] = rules->factor2 * own[beam];
    verdict->shower2 = fmax(given[0], given[1]);
}

/* --- MLM --- */

/* Radiation gets alpha_s at its own scale: off a beam while all has been partons, and elsewhere if
 * one of its two branches is. */
LANES_HOST_DEVICE void list_vertices(const ClusterTable *table, const MergeList *list,
                                     const Radiation *radiation, ClusterVerdict *verdict) {
    unsigned partons = radiation->jets; /* a bit for each branch */
    for (int leg = 0; leg < table->legs; leg++)
        if (table->lines[leg].is_parton && (leg < 2 || !table->lines[leg].is_jet))
            partons |= 1u << leg;
    for (int number = 0; number < table->legs - 3; number++) {
        const ClusterMerge *merge = &list->merges[number];
        const MergeLines lines = merge_lines(table, list, radiation, number);
        const unsigned parts = 1u << merge->parts[0] | 1u << merge->parts[1];
        const bool is_parton = lines.made->is_parton && (partons & parts) == parts;
        partons |= (unsigned)is_parton << (table->legs + number);
        if (merge->beam >= 0 ? is_parton : is_strong(lines) && partons & parts)
            verdict->vertices2[verdict->vertex_count++] = merge->scale2;
    }
}

/* The initial leg has its density at the first vertex's scale. Each later parton takes it further,
 * and the last to that of the hard process. */
LANES_HOST_DEVICE void list_steps(const ClusterTable *table, const MergeList *list,
                                  const Radiation *radiation, int beam, ClusterVerdict *verdict) {
    const double hard2 = verdict->factorisation2[beam];
    const int last = radiation->beams[beam].last;
    DensityStep step = {0, 1, 1, 0, 0};
    unsigned set = 1u << beam;
    const ClusterLine *line = &table->lines[beam];
    for (int number = 0; number <= last && line->is_parton; number++) {
        const ClusterMerge *merge = &list->merges[number];
        if (merge->beam != beam && number != last)
            continue;
        step.set = line->carrier.pdg == GLUON ? 0 : set;
        step.fraction_before = step.fraction;
        step.fraction *= merge->fraction;
        step.to2 = number == last ? hard2 : fmin(merge->scale2, hard2);
        if (step.from2 > 0 && step.from2 < step.to2)
            verdict->steps[beam][verdict->step_counts[beam]++] = step;
        step.from2 = fmax(step.from2, step.to2);
        set = merge->set;
        if (number < last)
            line = radiation->branches[table->legs + number].line;
    }
}

/* A jet has the largest scale at which its branch meets another as radiation. All other legs have
 * the collider's energy, which exempts them from the matching. */
LANES_HOST_DEVICE void list_jet_scales(const ClusterTable *table, const MergeList *list,
                                       const Radiation *radiation, double *scales) {
    const int last = table->legs - 3;
    for (int number = 0; number <= last; number++) {
        const ClusterMerge *merge = &list->merges[number];
        const bool emits = number < last &&
                           emits_jet(merge_lines(table, list, radiation, number), merge->beam >= 0);
        for (int part = 0; part < 2; part++) {
            const ClusterBranch *branch =
                &radiation->branches[number < last ? merge->parts[part] : list->core];
            bool is_radiation = emits && branch->is_pure;
            for (int k = 0; k < 2 && branch->ends[k] != NO_END; k++) {
                double *scale = &scales[branch->ends[k]];
                is_radiation &= radiation->jets >> branch->ends[k] & 1;
                if (is_radiation)
                    *scale = fmax(*scale, sqrt(merge->scale2));
                else if (*scale == 0)
                    *scale = table->rules.energy;
            }
        }
    }
}

LANES_HOST_DEVICE void match(const ClusterTable *table, const MergeList *list,
                             const Radiation *radiation, ClusterVerdict *verdict) {
    const BeamMerges *beams = radiation->beams;
    list_vertices(table, list, radiation, verdict);
    list_jet_scales(table, list, radiation, verdict->jet_scales);
    for (int beam = 0; beam < 2 && table->rules.weighs_pdfs; beam++) {
        list_steps(table, list, radiation, beam, verdict);
        if (beams[0].last != NO_MERGE && beams[1].last != NO_MERGE && !verdict->is_fixed[beam])
            verdict->factorisation2[beam] =
                table->rules.factor2 *
                fmin(list->merges[beams[beam].first].scale2, verdict->factorisation2[beam]);
    }
}

/* --- An event --- */

/* A history with other radiation than the event's diagram has gives way to one along that. Returns
 * whether the event passes the cuts on the merges; only then is the verdict complete. */
LANES_HOST_DEVICE bool cluster_event(const ClusterTable *table, Momentum *momenta, int diagram,
                                     ClusterVerdict *verdict) {
    MergeList list;
    Radiation radiation;
    for (bool keeps_to_diagram = table->rules.keeps_to_diagram;; keeps_to_diagram = true) {
        merge_legs(table, momenta, diagram, keeps_to_diagram, &list);
        find_radiation(table, &list, momenta, &radiation);
        if (list.diagram == diagram || radiation.jet_count == table->diagrams[diagram].jets)
            break;
    }
    /* A strong s-channel has the scale that the t-channels beside it have. */
    const int last = table->legs - 3;
    if (list.core_pair2 > 4 && radiation.beams[0].last == last && radiation.beams[1].last == last &&
        is_strong(merge_lines(table, &list, &radiation, last - 1)))
        list.merges[last].scale2 = list.core_pair2;
    if (!passes_cluster_cuts(table, &list, &radiation))
        return false;

    verdict->diagram = list.diagram;
    verdict->vertex_count = verdict->step_counts[0] = verdict->step_counts[1] = 0;
    for (int leg = 0; leg < KINEMATICS_MAX_LEGS; leg++)
        verdict->jet_scales[leg] = 0;
    find_hard_scales(table, &list, radiation.beams, verdict);
    if (table->rules.is_matched)
        match(table, &list, &radiation, verdict);
    return true;
}

#endif
