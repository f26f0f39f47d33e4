/* Tells the radiation in a list of merges from the hard process, by MadEvent's rules. Scalar code,
 * for the host and for kernels. */
#ifndef AMPLANE_GENERATOR_CLUSTERING_RADIATION_H
#define AMPLANE_GENERATOR_CLUSTERING_RADIATION_H

#include "generator/clustering/merging.h"

#include <stdlib.h>

enum { NO_END = -1, NO_MERGE = -1, GLUON = 21 };

typedef struct {
    const ClusterLine *line;
    int8_t ends[2]; /* the final legs that it goes on as, the harder first; none on a beam */
    bool is_pure;   /* it has split into jets alone */
} ClusterBranch;

/* Numbers of merges on one beam. */
typedef struct {
    int first;
    int last;    /* that it reaches by radiating jets alone */
    int central; /* that it reaches with colour */
} BeamMerges;

typedef struct {
    ClusterBranch branches[KINEMATICS_MAX_LEGS + MAX_MERGES];
    BeamMerges beams[2];
    unsigned jets; /* the legs that are radiated */
    int jet_count;
} Radiation;

LANES_HOST_DEVICE bool is_octet(const ClusterLine *line) {
    return line->carrier.colour == 8;
}

LANES_HOST_DEVICE bool is_triplet(const ClusterLine *line) {
    return abs(line->carrier.colour) == 3;
}

LANES_HOST_DEVICE bool are_same_particle(const ClusterLine *a, const ClusterLine *b) {
    return a->carrier.pdg && a->carrier.pdg == b->carrier.pdg;
}

/* The three lines of a merge that is not the last. */
typedef struct {
    const ClusterLine *made, *parts[2];
} MergeLines;

LANES_HOST_DEVICE MergeLines merge_lines(const ClusterTable *table, const MergeList *list,
                                         const Radiation *radiation, int number) {
    const int8_t *parts = list->merges[number].parts;
    const ClusterBranch *branches = radiation->branches;
    MergeLines lines = {branches[table->legs + number].line,
                        {branches[parts[0]].line, branches[parts[1]].line}};
    return lines;
}

LANES_HOST_DEVICE bool is_strong(MergeLines lines) {
    return lines.made->is_coloured && lines.parts[0]->is_coloured && lines.parts[1]->is_coloured;
}

/* A jet leaves a beam, a jet splits, or anything coloured emits a jet and stays what it is. */
LANES_HOST_DEVICE bool emits_jet(MergeLines lines, bool is_on_beam) {
    bool emits = is_on_beam && lines.parts[1]->is_jet;
    for (int k = 0; k < 2 && !is_on_beam; k++)
        emits |= lines.parts[k]->is_jet &&
                 (lines.made->is_jet || are_same_particle(lines.made, lines.parts[!k]));
    return emits && is_strong(lines);
}

/* --- Final branches --- */

/* A line goes on as the part that has its flavour or its colour, as both if they share that, and a
 * gluon as the harder of two, or the one that is pure. */
LANES_HOST_DEVICE void follow_ends(ClusterBranch *made, const ClusterBranch *a,
                                   const ClusterBranch *b, Momentum *momenta) {
    const double *p = momenta[a->ends[0]], *q = momenta[b->ends[0]];
    const bool is_first_harder = p[1] * p[1] + p[2] * p[2] > q[1] * q[1] + q[2] * q[2];
    const ClusterBranch *harder = is_first_harder ? a : b, *softer = is_first_harder ? b : a;
    const ClusterBranch *first = a, *second = b;
    bool keeps_second_end = false;
    if (!is_triplet(made->line) && made->line->is_coloured && is_triplet(a->line) &&
        is_triplet(b->line)) {
        first = harder, second = softer;
    } else if (made->line->carrier.pdg == GLUON) {
        first = !b->line->is_coloured                 ? a
                : !a->line->is_coloured               ? b
                : !harder->is_pure && softer->is_pure ? softer
                                                      : harder;
        second = NULL, keeps_second_end = true;
    } else if (are_same_particle(made->line, a->line) || are_same_particle(made->line, b->line)) {
        first = are_same_particle(made->line, a->line) ? a : b, second = NULL;
    } else if (made->line->is_coloured && made->line->carrier.pdg) {
        first = abs(a->line->carrier.colour) == abs(made->line->carrier.colour) ? a : b;
        second = NULL, keeps_second_end = is_octet(made->line);
    }
    made->ends[0] = first->ends[0];
    made->ends[1] = (int8_t)(second ? second->ends[0] : keeps_second_end ? first->ends[1] : NO_END);
}

/* Each leg has 0 if it is no jet, 1 if it is one, and otherwise the stretch of a beam line that it
 * left. A stretch ends at each vertex that is not of jets alone. */
typedef struct {
    int marks[KINEMATICS_MAX_LEGS];
    int stretch;
    bool is_between_stretches;
    bool is_parton[2], is_coloured[2]; /* each beam's line, so far */
} JetMarks;

/* The quarks that come out of a decay, or of any other vertex that is not strong, are no jets. */
LANES_HOST_DEVICE void unmark_ends(const ClusterTable *table, const ClusterBranch *made,
                                   MergeLines lines, int *marks) {
    const int first = made->ends[0], second = made->ends[1];
    const bool has_colour =
        lines.made->is_coloured || lines.parts[0]->is_coloured || lines.parts[1]->is_coloured;
    if (is_octet(&table->lines[first]) ? is_octet(lines.made)
                                       : has_colour && (second == NO_END || marks[second]))
        marks[first] = 0;
    if (second != NO_END && !is_octet(&table->lines[second]) && !is_octet(lines.made))
        marks[second] = 0;
}

LANES_HOST_DEVICE void read_final_merge(const ClusterTable *table, const MergeList *list,
                                        Momentum *momenta, int number, Radiation *radiation,
                                        int *marks) {
    const int8_t *parts = list->merges[number].parts;
    const ClusterBranch *a = &radiation->branches[parts[0]], *b = &radiation->branches[parts[1]];
    ClusterBranch *made = &radiation->branches[table->legs + number];
    const MergeLines lines = merge_lines(table, list, radiation, number);
    follow_ends(made, a, b, momenta);
    if (emits_jet(lines, false)) {
        for (int k = 0; k < 2; k++)
            if (parts[k] < table->legs && lines.parts[k]->is_jet)
                marks[parts[k]] = 1;
        made->is_pure = made->line->is_jet && a->is_pure && b->is_pure;
    } else if (!is_strong(lines)) {
        unmark_ends(table, made, lines, marks);
    }
}

/* --- Beams --- */

LANES_HOST_DEVICE void read_beam_merge(JetMarks *state, BeamMerges *merges, int beam, int number,
                                       const ClusterLine *incoming, const ClusterBranch *emitted,
                                       const ClusterLine *onward) {
    const bool stays_parton = emitted->is_pure && onward->is_jet;
    if (merges->first == NO_MERGE)
        merges->first = number;
    if (state->is_parton[beam])
        merges->last = number;
    if (state->is_coloured[beam])
        merges->central = number;
    state->is_parton[beam] &= stays_parton;
    state->is_coloured[beam] &= onward->is_coloured;

    const bool is_of_jets = stays_parton && incoming->is_jet;
    state->stretch += !is_of_jets || state->is_between_stretches;
    state->is_between_stretches = !is_of_jets;
    if (emitted->is_pure)
        state->marks[emitted->ends[0]] =
            state->is_parton[beam] || emitted->line->carrier.pdg == GLUON ? 1 : state->stretch;
}

LANES_HOST_DEVICE void find_radiation(const ClusterTable *table, const MergeList *list,
                                      Momentum *momenta, Radiation *radiation) {
    const int legs = table->legs, last = legs - 3;
    ClusterBranch *branches = radiation->branches;
    JetMarks state = {{0}, 1, false, {false, false}, {false, false}};
    for (int leg = 0; leg < legs; leg++) {
        const ClusterLine *line = &table->lines[leg];
        const ClusterBranch branch = {
            line, {(int8_t)(leg < 2 ? NO_END : leg), NO_END}, line->is_jet};
        branches[leg] = branch;
    }
    for (int beam = 0; beam < 2; beam++) {
        const BeamMerges none = {NO_MERGE, NO_MERGE, NO_MERGE};
        radiation->beams[beam] = none;
        state.is_parton[beam] = state.is_coloured[beam] = table->lines[beam].is_coloured;
    }
    for (int number = 0; number < last; number++) {
        const ClusterMerge *merge = &list->merges[number];
        const ClusterBranch made = {
            cluster_line(table, list->diagram, merge->set), {NO_END, NO_END}, false};
        branches[legs + number] = made;
        if (merge->beam < 0)
            read_final_merge(table, list, momenta, number, radiation, state.marks);
        else
            read_beam_merge(&state, &radiation->beams[merge->beam], merge->beam, number,
                            branches[merge->parts[0]].line, &branches[merge->parts[1]], made.line);
    }
    for (int beam = 0; beam < 2; beam++)
        read_beam_merge(&state, &radiation->beams[beam], beam, last,
                        branches[list->merges[last].parts[beam]].line, &branches[list->core],
                        branches[list->merges[last].parts[!beam]].line);

    /* Quarks from within the hard process are no jets, unless a parton line reaches them. */
    const int partons = state.is_parton[0] + state.is_parton[1];
    const int hard_until = partons == 2 ? 1 : state.stretch - partons;
    radiation->jets = 0;
    radiation->jet_count = 0;
    for (int leg = 2; leg < legs; leg++)
        if (state.marks[leg] == 1 || state.marks[leg] > hard_until) {
            radiation->jets |= 1u << leg;
            radiation->jet_count++;
        }
}

#endif
