/* One value for each event of a block: |M|² at one parameter point, as the sample weighs it. */
#ifndef AMPLANE_REWEIGHT_COLUMN_H
#define AMPLANE_REWEIGHT_COLUMN_H

#include "reweight/polynomial.h"
#include "reweight/prepare.h"

typedef enum {
    HELICITIES_SUMMED,
    HELICITIES_OF_EVENT,
    HELICITIES_UNTIL_AMBIGUOUS, /* MadGraph's rule: summed from the first ambiguous event on */
    HELICITY_RULE_COUNT
} HelicityRule;

typedef struct {
    const amplane_model *model; /* the theory's, or a copy */
    size_t theory;
    HelicityRule rule;
    const char *origin; /* leads a message about this point */

    /* If it holds one coefficient. Those of a polynomial follow each other, and share a point. */
    const SamplePolynomial *polynomial;
    size_t term;

    /* For the evaluator to fill in. */
    size_t point;   /* among the theory's */
    double alpha_s; /* the model's own; NaN if it has none */
    double *values; /* of each event's own routes */
    double *totals; /* of all its routes; only at the sample's own point */
} Column;

typedef struct {
    const Channel *channel;
    Momentum momenta[MAX_EVENT_LEGS];
    int8_t helicities[MAX_EVENT_LEGS]; /* AMPLANE_HELICITY_SUM where the event gives none */
    bool has_helicities, follows_ambiguity;
} Prepared;

/* The arrays of one call into the library, with room for a block's events. */
typedef struct {
    Sample *sample;
    const Prepared *events;
    bool takes_largest; /* of the orders of identical legs, and not their mean */

    Momentum *momenta;
    int8_t *helicities;
    double *alpha_s, *shares, *values, *sums;
    int32_t *statuses;
    double *coefficients; /* if there is a polynomial */
} Staging;

Staging staging_create(Sample *sample, const Prepared *events, size_t capacity);

/* Takes the momenta of the rows that wait in a group. */
void staging_load(Staging *staging, const Group *group);

/* Adds the values of those rows to the column. The group's plan must be bound. A polynomial's
 * first column does so for all of its terms. */
void column_add(Column *column, Staging *staging, const Group *group);

#endif
