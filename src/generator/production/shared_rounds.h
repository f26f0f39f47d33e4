/* Rounds on several ranks. They take turns, and the leader delivers all parcels in order. */
#ifndef AMPLANE_GENERATOR_PRODUCTION_SHARED_ROUNDS_H
#define AMPLANE_GENERATOR_PRODUCTION_SHARED_ROUNDS_H

#include "generator/production/pipeline.h"
#include "generator/production/post.h"

/* As pipeline_run for a campaign without a stride, but only with whole rounds: it ends before one
 * that would pass `most_events`, or whose rank is lost. */
void rounds_lead(Generation *generation, const RoundPlan *plan, Campaign campaign, Deliver deliver,
                 void *context);

/* Returns the order that follows the campaign. */
Sections rounds_serve(Generation *generation, Sections order);

#endif
