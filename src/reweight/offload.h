/* When a job is worth moving to the GPU. */
#ifndef AMPLANE_REWEIGHT_OFFLOAD_H
#define AMPLANE_REWEIGHT_OFFLOAD_H

#include <amplane/process.h>

/* Additions and multiplications an event, averaged over the subprocesses. */
double mean_operations(const amplane_process *process);

/* Replaces `*process`, which was made from `model` and `text`, by the same process on the GPU if
 * so many evaluations repay starting it and it can be used. CUDA is not touched for a small job.
 * The thread count has no say, so that no result depends on it. */
void offload_if_worthwhile(amplane_process **process, const amplane_model *model, const char *text,
                           double evaluations);

#endif
