/* Running sums of the events' own weight and of the new ones. */
#ifndef AMPLANE_REWEIGHT_TALLY_H
#define AMPLANE_REWEIGHT_TALLY_H

#include "reweight/sample.h"

typedef struct {
    double sum, squares, products; /* the last with the events' own weight */
    double pending;                /* the present event, or event group */
} Moments;

typedef struct {
    Moments *weights; /* the events' own is first */
    size_t count;
    uint64_t events;
    double trials; /* 0 unless the events give theirs */
} Tally;

Tally tally_create(Arena *arena, size_t new_weight_count);
void tally_add(Tally *tally, const Event *event, const double *new_weights);

/* What turns a weight into its share of the cross section in pb, once all events are added. */
double tally_share_in_pb(Tally *tally, const Sample *sample);

/* For the events' own weight (0) or a new one, once all events are added. The id is left null. */
amplane_weight_summary tally_summary(Tally *tally, size_t weight, const Sample *sample);

#endif
