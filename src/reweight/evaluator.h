/* Evaluates a sample block by block, at any number of parameter points. */
#ifndef AMPLANE_REWEIGHT_EVALUATOR_H
#define AMPLANE_REWEIGHT_EVALUATOR_H

#include "reweight/prepare.h"

typedef enum {
    HELICITIES_SUMMED,
    HELICITIES_OF_EVENT,
    HELICITIES_UNTIL_AMBIGUOUS, /* MadGraph's rule: summed from the first ambiguous event on */
    HELICITY_RULE_COUNT
} HelicityRule;

/* One value for each event. */
typedef struct {
    const amplane_model *model; /* the theory's, or a copy */
    size_t theory;
    HelicityRule rule;
    const char *origin; /* leads a message about this point */
    double *values;     /* for the present block */
} Column;

typedef struct {
    const Channel *channel;
    Momentum momenta[MAX_EVENT_LEGS];
    int8_t helicities[MAX_EVENT_LEGS];
    bool has_helicities, follows_ambiguity;
} Prepared;

/* The arrays of one call into the library. */
typedef struct {
    Momentum *momenta;
    int8_t *helicities;
    double *alpha_s, *values;
    int32_t *statuses;
} Staging;

typedef struct {
    Sample *sample;
    Channels channels;
    Preparation preparation;
    ARRAY(Column) columns; /* to be complete before the first evaluation */

    size_t capacity; /* of a block */
    Prepared *prepared;
    Staging staging;
    uint64_t first_ambiguous;    /* the number of that event, or 0 */
    uint64_t without_helicities; /* how many events so far */
} Evaluator;

/* Starts with the sample's own theory, for about `column_count` columns. The sample's options say
 * whether to boost, unless they leave that to `prefers_lab`. */
void evaluator_create(Evaluator *evaluator, Sample *sample, size_t column_count, bool prefers_lab);

void evaluator_add_column(Evaluator *evaluator, Column column);

/* Reads and prepares the next block. The theories must be complete, and are planned with the
 * first. */
void evaluator_read(Evaluator *evaluator);

/* Fills in the values of all columns. */
void evaluator_evaluate(Evaluator *evaluator);

/* Reports what had to be adjusted. */
void evaluator_finish(Evaluator *evaluator);

#endif
