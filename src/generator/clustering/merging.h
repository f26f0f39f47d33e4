/* Clusters an event back to 2 -> 1 along its diagrams. Scalar code, for the host and for kernels.
 *
 * A merge with a beam tilts that beam, and measures are then taken in the rest frame of what is
 * left, about its axis. Nothing is boosted: that frame is two four-vectors to project on. */
#ifndef AMPLANE_GENERATOR_CLUSTERING_MERGING_H
#define AMPLANE_GENERATOR_CLUSTERING_MERGING_H

#include "generator/clustering/table.h"

/* Branches are numbered: the legs, and then what each merge makes. */
typedef struct {
    int8_t parts[2]; /* a beam's is the first */
    int8_t beam;     /* that it is on, or -1 */
    unsigned set;
    double scale2;
    double fraction; /* of s that a merge with a beam leaves; 1 where that has no meaning */
} ClusterMerge;

/* The last merge is that of the two beams, which makes the branch `core`. */
typedef struct {
    ClusterMerge merges[MAX_MERGES];
    int core;
    int diagram;       /* one that has all the merges: the event's own if that does */
    double core_pair2; /* mT × mT of the core's parts, if the last step made it; or 0 */
} MergeList;

/* --- The diagrams that are still allowed: those in all of some rows --- */

typedef struct {
    const uint64_t *rows[2 * MAX_MERGES];
    int count;
    int first_word; /* before which none is left */
} Allowance;

LANES_HOST_DEVICE const uint64_t *table_row(const ClusterTable *table, int row) {
    return table->rows + (size_t)row * (size_t)table->row_words;
}

LANES_HOST_DEVICE uint64_t allowed_in(const Allowance *allowance, int word, uint64_t bits) {
    for (int k = allowance->count; bits && k-- > 0;)
        bits &= allowance->rows[k][word];
    return bits;
}

/* The first word in which some diagram of the row is allowed, or -1. */
LANES_HOST_DEVICE int first_allowed_word(const ClusterTable *table, const Allowance *allowance,
                                         const uint64_t *row) {
    for (int word = allowance->first_word; word < table->row_words; word++)
        if (allowed_in(allowance, word, row[word]))
            return word;
    return -1;
}

LANES_HOST_DEVICE int allowed_diagram(const Allowance *allowance, int own) {
    if (allowed_in(allowance, own / 64, (uint64_t)1 << own % 64))
        return own;
    int diagram = 64 * allowance->first_word;
    for (uint64_t bits = allowed_in(allowance, diagram / 64, ~(uint64_t)0); !(bits & 1); bits >>= 1)
        diagram++;
    return diagram;
}

/* --- Measures --- */

typedef struct {
    Momentum time, axis; /* unit vectors, with the axis's sign such that p·axis is p_z */
} ClusterFrame;

typedef struct {
    Momentum p;
    double mass2; /* a resonance's own, and otherwise the largest of its parts' */
    unsigned set;
    int branch;
    double energy, along, size, pt; /* in the frame */
} ClusterObject;

/* The rest frame of two beams, with the first along +z. */
LANES_HOST_DEVICE ClusterFrame frame_of_beams(const Momentum a, const Momentum total, double s) {
    ClusterFrame frame;
    double inverse = 1 / sqrt(s), energy = dot4(a, total) * inverse;
    double scale = 1 / sqrt(fmax(energy * energy - dot4(a, a), 1e-30));
    for (int mu = 0; mu < 4; mu++) {
        frame.time[mu] = total[mu] * inverse;
        frame.axis[mu] = (energy * frame.time[mu] - a[mu]) * scale;
    }
    return frame;
}

LANES_HOST_DEVICE void project(ClusterObject *object, const ClusterFrame *frame) {
    object->energy = dot4(object->p, frame->time);
    object->along = dot4(object->p, frame->axis);
    double size2 = fmax(object->energy * object->energy - dot4(object->p, object->p), 0.0);
    object->size = sqrt(size2);
    object->pt = sqrt(fmax(size2 - object->along * object->along, 0.0));
}

/* mT², or E² between leptons. */
LANES_HOST_DEVICE double beam_measure(const ClusterRules *rules, const ClusterObject *object) {
    double along = rules->is_hadronic ? object->along : 0;
    return (object->energy - along) * (object->energy + along);
}

/* Breaks the ties between equal measures. */
#define CLUSTER_HANDICAP (1 + 1e-6)

/* max(m²) + 2 min(pT²) (cosh Δη - cos Δφ) / D², or Durham's between leptons. A light parton beside
 * something massive has no collinear pole, and counts as if it met a beam. */
LANES_HOST_DEVICE double pair_measure(const ClusterRules *rules, const ClusterObject *a,
                                      const ClusterObject *b) {
    double opening = a->size * b->size - (a->energy * b->energy - dot4(a->p, b->p));
    if (!rules->is_hadronic) {
        double energy = a->energy < b->energy ? a->energy : b->energy;
        return 2 * energy * energy * opening / (a->size * b->size + 1e-30);
    }
    if (rules->spares_massive && (a->mass2 < 1) != (b->mass2 < 1))
        return beam_measure(rules, a->mass2 < 1 ? a : b) * CLUSTER_HANDICAP;
    double softer = a->pt < b->pt ? a->pt : b->pt, harder = a->pt < b->pt ? b->pt : a->pt;
    return (a->mass2 < b->mass2 ? b->mass2 : a->mass2) +
           2 * opening * softer / (harder * rules->radius2 + 1e-30);
}

LANES_HOST_DEVICE double pair_square(const Momentum a, const Momentum b) {
    Momentum sum = {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
    return dot4(sum, sum);
}

/* --- Merging --- */

typedef struct {
    const ClusterTable *table;
    ClusterObject objects[KINEMATICS_MAX_LEGS]; /* the beams first */
    int count;
    ClusterFrame frame, frame_before;
    Allowance allowance;
    unsigned peaks[MAX_MERGES]; /* the sets on a resonance of the event's diagram */
    int peak_count;
    int only_diagram; /* or -1 */
} Merger;

/* Of a line that goes on as the same particle, the piece nearest the pole. */
LANES_HOST_DEVICE void find_peaks(Merger *merger, Momentum *momenta, int diagram) {
    const ClusterTable *table = merger->table;
    const Carrier *found[MAX_MERGES];
    double offsets[MAX_MERGES];
    int count = 0;
    for (int k = 0; k < table->legs - 3; k++) {
        const Carrier *carrier = &table->lines[table->diagrams[diagram].lines[k]].carrier;
        if (carrier->window == 0)
            continue;
        Momentum sum;
        add_up_set(carrier->legs, momenta, sum);
        double offset = fabs(mass_of(sum) - carrier->mass);
        int place = 0;
        while (place < count &&
               (found[place]->pdg != carrier->pdg || !(found[place]->legs & carrier->legs)))
            place++;
        if (offset >= carrier->window || (place < count && offsets[place] <= offset))
            continue;
        count += place == count;
        found[place] = carrier;
        offsets[place] = offset;
    }
    for (merger->peak_count = 0; merger->peak_count < count; merger->peak_count++) {
        unsigned set = merger->peaks[merger->peak_count] = found[merger->peak_count]->legs;
        if (table->row_of_set[set + 1] != NO_ROW)
            merger->allowance.rows[merger->allowance.count++] =
                table_row(table, table->row_of_set[set + 1]);
    }
}

LANES_HOST_DEVICE bool is_on_peak(const Merger *merger, unsigned set) {
    for (int k = 0; k < merger->peak_count; k++)
        if (merger->peaks[k] == set)
            return true;
    return false;
}

typedef struct {
    int first, second;
    double measure;
    const uint64_t *row;
    int first_word;
} MergeChoice;

/* Two objects that are back to back are equally near their beams. MadEvent's rounding tosses a coin
 * there. The azimuth is as fair a coin, and falls alike on each back end and from a file. */
LANES_HOST_DEVICE bool is_closer(const Merger *merger, MergeChoice choice, MergeChoice best) {
    const double rounding = 1e-7;
    if (fabs(choice.measure - best.measure) > rounding * best.measure)
        return choice.measure < best.measure;
    return choice.first < 2 && best.first < 2 &&
           merger->objects[choice.second].p[1] > merger->objects[best.second].p[1];
}

/* The objects are lines of some allowed diagram, so there is a pair to choose. */
LANES_HOST_DEVICE MergeChoice closest_pair(const Merger *merger) {
    const ClusterTable *table = merger->table;
    MergeChoice best = {0, 0, 0, NULL, 0};
    for (int second = 2; second < merger->count; second++)
        for (int first = 0; first < second; first++) {
            const ClusterObject *a = &merger->objects[first], *b = &merger->objects[second];
            unsigned set = a->set | b->set;
            int row = table->row_of_set[cluster_side(table, set)];
            if (row == NO_ROW)
                continue;
            double measure = first < 2
                                 ? beam_measure(&table->rules, b) *
                                       ((a->along < 0) == (b->along < 0) ? 1 : CLUSTER_HANDICAP)
                             : is_on_peak(merger, set) ? pair_square(a->p, b->p)
                                                       : pair_measure(&table->rules, a, b);
            MergeChoice choice = {first, second, measure, table_row(table, row), 0};
            if ((best.row && !is_closer(merger, choice, best)) ||
                (merger->only_diagram >= 0 && !cluster_line(table, merger->only_diagram, set)))
                continue;
            choice.first_word = first_allowed_word(table, &merger->allowance, choice.row);
            if (choice.first_word >= 0)
                best = choice;
        }
    return best;
}

/* The frame stays for the last two objects, and for less than 10 GeV. */
LANES_HOST_DEVICE double merge_with_beam(Merger *merger, int beam, const ClusterObject *emitted) {
    ClusterObject *own = &merger->objects[beam];
    const double *other = merger->objects[!beam].p;
    double before = pair_square(own->p, other);
    Momentum total;
    for (int mu = 0; mu < 4; mu++) {
        own->p[mu] -= emitted->p[mu];
        total[mu] = own->p[mu] + other[mu];
    }
    double s = dot4(total, total);
    merger->frame_before = merger->frame;
    if (s > 100 && merger->count > 4) {
        merger->frame = frame_of_beams(own->p, total, s);
        for (int k = 0; k < merger->count; k++)
            project(&merger->objects[k], &merger->frame);
    }
    return s >= 1 && s < before ? s / before : 1;
}

LANES_HOST_DEVICE void merge_pair(Merger *merger, MergeChoice choice, MergeList *list) {
    const ClusterTable *table = merger->table;
    int number = table->legs - merger->count;
    ClusterObject *a = &merger->objects[choice.first], *b = &merger->objects[choice.second];
    ClusterMerge *merge = &list->merges[number];
    merge->parts[0] = (int8_t)a->branch;
    merge->parts[1] = (int8_t)b->branch;
    merge->beam = (int8_t)(choice.first < 2 ? choice.first : -1);
    merge->set = a->set |= b->set;
    merge->scale2 = choice.measure;
    merge->fraction = 1;
    a->branch = table->legs + number;
    if (choice.first < 2) {
        merge->fraction = merge_with_beam(merger, choice.first, b);
    } else {
        bool is_last = merger->count == 4;
        if (is_last)
            list->core_pair2 =
                sqrt(beam_measure(&table->rules, a) * beam_measure(&table->rules, b));
        for (int mu = 0; mu < 4; mu++)
            a->p[mu] += b->p[mu];
        a->mass2 = is_on_peak(merger, a->set) ? choice.measure : fmax(a->mass2, b->mass2);
        /* The core has no pT in its own frame, so it is measured in the one before. */
        project(a, is_last ? &merger->frame_before : &merger->frame);
    }
    merger->allowance.rows[merger->allowance.count++] = choice.row;
    merger->allowance.first_word = choice.first_word;
    merger->count--;
    for (int k = choice.second; k < merger->count; k++)
        merger->objects[k] = merger->objects[k + 1];
}

/* The momenta are in the partonic frame, with leg 0 along +z. Allowed are the diagrams of the order
 * of the event's own that have its resonances; or that one alone. */
LANES_HOST_DEVICE void merge_legs(const ClusterTable *table, Momentum *momenta, int diagram,
                                  bool keeps_to_diagram, MergeList *list) {
    Merger merger;
    const ClusterFrame partonic = {{1, 0, 0, 0}, {0, 0, 0, -1}};
    merger.table = table;
    merger.frame = merger.frame_before = partonic;
    merger.only_diagram = keeps_to_diagram ? diagram : -1;
    merger.allowance.rows[0] = table_row(table, table->diagrams[diagram].order_row);
    merger.allowance.count = 1;
    merger.allowance.first_word = 0;
    find_peaks(&merger, momenta, diagram);
    for (merger.count = 0; merger.count < table->legs; merger.count++) {
        ClusterObject *object = &merger.objects[merger.count];
        for (int mu = 0; mu < 4; mu++)
            object->p[mu] = momenta[merger.count][mu];
        object->mass2 = table->lines[merger.count].carrier.pole[0];
        object->set = 1u << merger.count;
        object->branch = merger.count;
        project(object, &partonic);
    }
    list->core_pair2 = 0;
    while (merger.count > 3)
        merge_pair(&merger, closest_pair(&merger), list);

    const ClusterObject *objects = merger.objects;
    const ClusterMerge last = {{(int8_t)objects[0].branch, (int8_t)objects[1].branch},
                               -1,
                               objects[2].set,
                               beam_measure(&table->rules, &objects[2]),
                               1};
    list->merges[table->legs - 3] = last;
    list->core = objects[2].branch;
    list->diagram = allowed_diagram(&merger.allowance, diagram);
}

#endif
