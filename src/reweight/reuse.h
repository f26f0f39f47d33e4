/* Recognises the output of an earlier run of the same job. */
#ifndef AMPLANE_REWEIGHT_REUSE_H
#define AMPLANE_REWEIGHT_REUSE_H

#include "lhe/weights.h"
#include "reweight/tally.h"

/* Whether `output` is whole, has the header that is in weights->text, and holds the events of
 * `input` with all the new weights. `tally` takes those, and is of no use if the answer is no. */
bool output_is_complete(const char *input, const char *output, const Weights *weights,
                        Tally *tally);

/* Whether it can be read more than once. */
bool is_regular_file(const char *path);

#endif
