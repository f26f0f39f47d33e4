/* Results that are lists of quadratic forms. Each has a program of its own, in double precision,
 * which is made on first use and runs as a pass of its own over the batch. */
#ifndef AMPLANE_API_INQUIRY_H
#define AMPLANE_API_INQUIRY_H

#include "api/process.h"
#include "backend/arrays.h"

/* As evaluate_member, for a batch that has such arrays. */
amplane_status evaluate_inquiries(const amplane_process *process, const Member *member,
                                  const amplane_batch *batch, const BatchArrays *arrays,
                                  amplane_error *error);

/* What is wrong with the members that describe them, whatever the subprocess; or null. */
const char *find_inquiry_fault(const amplane_batch *batch);

#endif
