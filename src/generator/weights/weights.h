/* The further weights of each event, and all that stands between its last particle and </event>.
 * Faults call fail(). */
#ifndef AMPLANE_GENERATOR_WEIGHTS_WEIGHTS_H
#define AMPLANE_GENERATOR_WEIGHTS_WEIGHTS_H

#include "generator/generation.h"
#include "generator/records.h"

enum { WEIGHTS_BLOCK = 1024 }; /* the most events of one call */

/* WeightColumns do not change once they are made. A workspace is one thread's. */
typedef struct WeightWorkspace WeightWorkspace;

/* Part of the set-up, so that faults show before the training. There may be no columns. */
const WeightColumns *weights_prepare(Generation *generation);

size_t weights_count(const WeightColumns *columns);
const char *weights_id(const WeightColumns *columns, size_t column);

/* <initrwgt>, or "". */
const char *weights_header(Arena *arena, const WeightColumns *columns);

WeightWorkspace *weights_workspace(Arena *arena, const WeightColumns *columns);

/* Fills ratios[count][weights_count()] with each weight over the event's own. */
void weights_compute(WeightWorkspace *workspace, const Record *const *records, size_t count,
                     double *ratios);

/* The room that weights_put() needs. */
size_t weights_most_bytes(const WeightColumns *columns);

/* Writes <mgrwt>, <rwgt> and <scales> for an event that the file gives `weight`, with its row of
 * the ratios. Returns the end. */
char *weights_put(char *at, const WeightColumns *columns, const Record *record, double weight,
                  const double *ratios);

/* The sums over a run's events are so many words, which start at zero. Those of the parcels are
 * added in the file's order, so threads and ranks change no digit. */
size_t weights_sum_words(const WeightColumns *columns);

/* Adds events that are handed on. Record.weight is as the handler gets it. */
void weights_add_up(WeightWorkspace *workspace, const Record *const *records, size_t count,
                    const double *ratios, double *sums);

/* Puts into the generation's result what the sums over all events say. */
void weights_conclude(Generation *generation, const double *sums);

#endif
