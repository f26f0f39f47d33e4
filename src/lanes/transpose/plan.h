/* The steps of lanes_transpose. With them a test can run the GPU's kernel on the scalar target, and
 * stream a small array. */
#ifndef LANES_TRANSPOSE_PLAN_H
#define LANES_TRANSPOSE_PLAN_H

#include "job.h"

#include <lanes/transpose.h>

/* The arguments are those of lanes_transpose, valid and not empty. */
transpose_job lanes_transpose_job(void *to, lanes_format to_format, const void *from,
                                  lanes_format from_format, size_t records, size_t members);

/* `target` is CUDA or scalar, and `scalar_size` the result's. */
lanes_status lanes_transpose_by_tiles(lanes_target target, const transpose_job *job,
                                      size_t scalar_size, lanes_stream stream);

/* `target` is a usable CPU's. */
lanes_status lanes_transpose_by_vectors(lanes_target target, const transpose_job *job,
                                        size_t scalar_size, bool streamed);

#endif
