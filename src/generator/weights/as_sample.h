/* A generator and its events, as the reweighting would read them from its file. */
#ifndef AMPLANE_GENERATOR_WEIGHTS_AS_SAMPLE_H
#define AMPLANE_GENERATOR_WEIGHTS_AS_SAMPLE_H

#include "generator/generation.h"
#include "generator/records.h"
#include "reweight/sample.h"

/* In the place of sample_open. */
void describe_as_sample(Sample *sample, const Generation *generation);

/* In the place of sample_read_block. */
void fill_with_records(Sample *sample, const Record *const *records, size_t count,
                       int initial_legs);

/* Likewise, with a random point for each subprocess from number `*next` on, as many as fit. False
 * if there was none left. */
bool fill_with_probes(Sample *sample, const Generation *generation, size_t *next, size_t capacity);

#endif
