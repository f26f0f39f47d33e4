/* Events and their coefficients as a NumPy archive, in constant memory. Faults call fail(). */
#ifndef AMPLANE_REWEIGHT_POLYNOMIALS_ARCHIVE_H
#define AMPLANE_REWEIGHT_POLYNOMIALS_ARCHIVE_H

#include "reweight/hypothesis.h"
#include "text/spool.h"

/* Shapes and units are known only after the last event, so all waits in spools. All zero can be
 * closed. */
typedef struct {
    Output *output;
    Spool particles, weights, coefficients;
    uint64_t events;
    size_t most_particles;
} Archive;

void archive_open(Archive *archive, Output *output);
void archive_add(Archive *archive, const amplane_sample_event *event);

/* Writes the output, with weights and coefficients times `factor`. */
void archive_write(Archive *archive, Hypotheses terms, double factor);

void archive_close(Archive *archive);

#endif
