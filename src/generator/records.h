/* Events on the host, from the kernels' rows to the arrays of the public interface. */
#ifndef AMPLANE_GENERATOR_RECORDS_H
#define AMPLANE_GENERATOR_RECORDS_H

#include "generator/bundle.h"
#include "generator/record/history.h"

#include <amplane/generate.h>

/* An event or a point, in the laboratory. */
typedef struct {
    uint64_t order; /* random, and no two are alike */
    int32_t subprocess, label;
    double weight, volume, alpha_s, renormalisation_scale, factorisation_scale;
    Momentum momenta[KINEMATICS_MAX_LEGS];
    int32_t pdg[KINEMATICS_MAX_LEGS], colour_tags[KINEMATICS_MAX_LEGS][2];
    int32_t resonance_pdg[AMPLANE_MAX_RESONANCES];
    uint32_t resonance_legs[AMPLANE_MAX_RESONANCES];
    int8_t helicities[KINEMATICS_MAX_LEGS];
    EventHistory history;
} Record;

typedef enum {
    DETAIL_MOMENTA, /* for the user's cut */
    DETAIL_POINT,   /* with a flavour, scales and a weight without |M|² */
    DETAIL_EVENT    /* with a helicity and a colour flow, and ± its excess for a weight */
} Detail;

/* Copies the columns that so much detail needs from the store to `host`. */
void rows_fetch(const Store *store, PointTable *host, const PointTable *rows, const Bundle *bundle,
                Detail detail, lanes_stream stream);

/* `order` seeds its remaining choices. */
void record_fill(Record *record, const Bundle *bundle, const PointTable *host, size_t row,
                 Detail detail, uint64_t order);

/* The arrays behind an amplane_events. */
typedef struct {
    size_t capacity;
    int legs, initial_legs;
    int32_t *pdg, *subprocess, *label, *colour_tags, *resonance_pdg;
    uint32_t *resonance_legs;
    double *momenta, *weight, *volume, *alpha_s, *renormalisation_scale, *factorisation_scale;
    int8_t *helicities;
} RecordArrays;

RecordArrays arrays_create(Arena *arena, size_t capacity, int legs, int initial_legs);
void arrays_put(const RecordArrays *arrays, size_t row, const Record *record);
amplane_events arrays_view(const RecordArrays *arrays, size_t count, Detail detail);

#endif
