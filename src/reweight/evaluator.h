/* Evaluates a sample block by block, at any number of parameter points. */
#ifndef AMPLANE_REWEIGHT_EVALUATOR_H
#define AMPLANE_REWEIGHT_EVALUATOR_H

#include "reweight/column.h"

typedef struct {
    Sample *sample;
    Channels channels;
    Preparation preparation;
    Columns columns; /* to be complete before the first evaluation */

    size_t capacity; /* of a block */
    Prepared *prepared;
    Staging staging;
    bool has_placeholder_spins;
    bool has_no_order;           /* of events: each is summed only if it is ambiguous itself */
    uint64_t first_ambiguous;    /* the number of that event, or 0 */
    uint64_t without_helicities; /* how many events so far */
} Evaluator;

/* Starts with the sample's own theory, for about `column_count` columns. The sample's options say
 * whether to boost, unless they leave that to `prefers_lab` and the banner. */
void evaluator_create(Evaluator *evaluator, Sample *sample, size_t column_count, bool prefers_lab);

/* One for another thread, with a sample of its own. It shares the processes that `source` has
 * made, whose columns must be complete, and which must outlast it. */
void evaluator_copy(Evaluator *copy, Sample *sample, const Evaluator *source);

/* Returns its index. */
size_t evaluator_add_column(Evaluator *evaluator, Column column);

/* Plans the theories, which must be complete, for about so many events. */
void evaluator_plan(Evaluator *evaluator, double events);

/* Prepares the events that the sample's block holds. */
void evaluator_prepare(Evaluator *evaluator);

/* Reads the next block and prepares it. With the first, it plans too. */
void evaluator_read(Evaluator *evaluator);

/* Fills in the values of all columns. */
void evaluator_evaluate(Evaluator *evaluator);

/* A column of the sample's own point at an event, as a value of `theory` is to be divided by it. */
double evaluator_denominator(const Evaluator *evaluator, const Column *column, size_t theory,
                             size_t event);

/* Reports what had to be adjusted. */
void evaluator_finish(Evaluator *evaluator);

#endif
