/* Makes rounds on all threads, with no barrier between them, and delivers their parcels in order on
 * the caller's. A few rounds and parcels are under way at a time, so memory is bounded.
 *
 *     errands ─> a round's records ─> shuffled ─> parcels ─> deliver()
 */
#ifndef AMPLANE_GENERATOR_PRODUCTION_PIPELINE_H
#define AMPLANE_GENERATOR_PRODUCTION_PIPELINE_H

#include "generator/production/parcel.h"
#include "generator/production/rounds.h"

/* The rounds first, first + stride, ..., and no more of their records than `most_events`. */
typedef struct {
    uint64_t first, stride, count, most_events;
    ParcelForm form;
    double weight_factor;
} Campaign;

/* A round has at least one parcel, which may be empty. */
typedef struct {
    uint64_t round, accepted, passed; /* its number, its records, and its points within the cuts */
    bool is_first, is_last;           /* of its parcels */
    const Parcel *parcel;
} Delivery;

/* Returning false ends the campaign. */
typedef bool (*Deliver)(void *context, const Delivery *delivery);

void pipeline_run(Generation *generation, const RoundPlan *plan, Campaign campaign, Deliver deliver,
                  void *context);

#endif
