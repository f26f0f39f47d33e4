/* What the clustering of docs/matching.md knows of a subprocess, as plain data for the kernels. */
#ifndef AMPLANE_GENERATOR_CLUSTERING_TABLE_H
#define AMPLANE_GENERATOR_CLUSTERING_TABLE_H

#include "generator/record/tree_draw.h"
#include "generator/run/card.h"
#include "store/store.h"

enum { MAX_MERGES = KINEMATICS_MAX_LEGS - 2, NO_ROW = -1 };

/* A leg, a propagator, or a line without a particle that splits a contact vertex in two. */
typedef struct {
    Carrier carrier;
    bool is_coloured, is_jet;
    bool is_parton; /* a jet, or a heavier quark whose vertices get their own alpha_s */
} ClusterLine;

/* A binary tree. Diagrams with wider vertices than the subprocess needs are left out. */
typedef struct {
    uint16_t lines[MAX_MERGES - 1]; /* the internal ones; each before those that it holds */
    int16_t order_row;              /* of those with as many vertices of coloured lines */
    int16_t jets;                   /* radiated */
} ClusterDiagram;

/* The run card's part. Scales are squares. */
typedef struct {
    double least_jet2, least_central2; /* xqcut and xmtcentral */
    double factor2, vertex_factor2;    /* scalefact and alpsfact */
    double radius2;
    double energy; /* of the beams together */
    bool is_hadronic, spares_massive, keeps_to_diagram;
    bool is_matched, weighs_pdfs;
} ClusterRules;

typedef struct {
    ClusterRules rules;
    int32_t legs, line_count;
    int32_t diagram_count; /* 0 where nothing is clustered */

    /* On the host, as amplane_batch's `diagram_groups`. It has none where propagators stand in for
     * the squares. */
    const int32_t *groups;
    int32_t group_count;

    const ClusterLine *lines; /* the legs, the outline's propagators, and then the rest */
    const ClusterDiagram *diagrams;

    /* A row has a bit for each diagram. A set of legs without leg 0 has at [set] the row of those
     * with such a line, and at [set + 1] that of those where the line has a width. */
    const uint64_t *rows;
    int32_t row_count, row_words;
    const int16_t *row_of_set;
} ClusterTable;

/* Whether the card's scales or cuts need the clustering. */
bool needs_clustering(const RunCard *card, const Outline *outline, bool has_running_coupling);

/* Equal for subprocesses of one plan that can share a table. */
uint64_t cluster_signature(const RunCard *card, const Outline *outline);

/* On the host. */
ClusterTable cluster_table(Arena *arena, Arena *scratch, const RunCard *card,
                           const Outline *outline);

ClusterTable cluster_table_copy(Store *store, const ClusterTable *table);

/* [diagram_count][flow_count], for amplane_batch.flow_masks: the flows that fit each diagram. Null
 * if those are not to limit the draw. */
const uint8_t *cluster_flow_masks(Arena *arena, const ClusterTable *table, const Outline *outline);

/* The side of a line that lacks leg 0. */
LANES_HOST_DEVICE unsigned cluster_side(const ClusterTable *table, unsigned set) {
    return set & 1 ? set ^ ((1u << table->legs) - 1) : set;
}

/* Null if the diagram has no internal line there. */
LANES_HOST_DEVICE const ClusterLine *cluster_line(const ClusterTable *table, int diagram,
                                                  unsigned set) {
    const uint16_t *lines = table->diagrams[diagram].lines;
    for (int k = 0; k < table->legs - 3; k++)
        if (table->lines[lines[k]].carrier.legs == cluster_side(table, set))
            return &table->lines[lines[k]];
    return NULL;
}

#endif
