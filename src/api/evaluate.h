/* The parts of amplane_evaluate. Batches here have passed its checks and have their strides set. */
#ifndef AMPLANE_API_EVALUATE_H
#define AMPLANE_API_EVALUATE_H

#include "api/describe.h"
#include "backend/arrays.h"

/* Refuses a batch's alpha_s if the plan has a coupling that cannot follow it. */
amplane_status check_running(const Plan *plan, const amplane_batch *batch, amplane_error *error);

/* Does that check for a member, and sets its routines unless the batch has inquiries. */
amplane_status member_routines(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, const BatchArrays *arrays,
                               Routines *routines, amplane_error *error);

/* A batch whose events are all of one subprocess, with their legs in its order. */
amplane_status evaluate_member(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, const BatchArrays *arrays,
                               amplane_error *error);

static inline const int32_t *chosen_member(const amplane_batch *batch, size_t event) {
    return batch->subprocesses ? batch->subprocesses + event : NULL;
}

/* Sorts the events by subprocess, and evaluates each group. */
amplane_status evaluate_mixed(const amplane_process *process, const amplane_batch *batch,
                              amplane_error *error);

/* Says why an event was refused, and returns AMPLANE_ERROR_EVENT. */
amplane_status explain_refusal(const amplane_process *process, const amplane_batch *batch,
                               size_t event, amplane_event_status status, amplane_error *error);

#endif
