/* One value for each event of a block: |M|² at one parameter point, as the sample weighs it. */
#ifndef AMPLANE_REWEIGHT_COLUMN_H
#define AMPLANE_REWEIGHT_COLUMN_H

#include "reweight/polynomials/monomials.h"
#include "reweight/prepare.h"

#include <amplane/evaluate.h>
#include <math.h>

typedef enum {
    HELICITIES_SUMMED,
    HELICITIES_OF_EVENT,
    HELICITIES_UNTIL_AMBIGUOUS, /* MadGraph's rule: summed from the first ambiguous event on */
    HELICITY_RULE_COUNT
} HelicityRule;

typedef struct {
    const Channel *channel;
    Momentum momenta[MAX_EVENT_LEGS];
    double alpha_s, scale;
    int8_t helicities[MAX_EVENT_LEGS]; /* AMPLANE_HELICITY_SUM where the event gives none */
    bool has_helicities, follows_ambiguity;
} Prepared;

typedef struct {
    const amplane_model *model; /* the theory's, or a copy */
    size_t theory;
    HelicityRule rule;
    const char *origin; /* leads a message about this point */

    /* If it holds one coefficient. Those of a polynomial follow each other, and share a point. */
    const Monomials *monomials;
    size_t term;

    const Prepared *moved; /* the block's events at this point's masses, or null */

    /* For the evaluator to fill in. */
    size_t point;   /* among the theory's */
    double alpha_s; /* the model's own; NaN if it has none */
    double *values; /* of each event's own routes */
    double *totals; /* of all its routes; only at the sample's own point */
} Column;

typedef ARRAY(Column) Columns;

/* The arrays of one call into the library, with room for a block's events. */
typedef struct {
    Sample *sample;
    const Prepared *events;
    size_t capacity;
    bool takes_largest; /* of the orders of identical legs, and not their mean */

    Momentum *momenta;
    int8_t *helicities;
    double *alpha_s, *scales, *shares, *values, *sums;
    int32_t *statuses;

    /* For polynomials. */
    Row *spare_rows;
    double *coefficients;    /* two arrays */
    size_t coefficient_room; /* of each */
} Staging;

Staging staging_create(Sample *sample, const Prepared *events, size_t capacity);

/* Takes the momenta of the rows that wait in a group. */
void staging_load(Staging *staging, const Group *group);

/* Their alpha_s; null if the model has none. */
const double *staging_alpha_s(Staging *staging, const Group *group, const Column *column);

/* Evaluates them into the batch's `values` or its `polynomial`. */
void staging_evaluate(Staging *staging, const Group *group, const Column *column,
                      const amplane_process *process, const amplane_batch *all);

/* Fails if the column's point moves the mass of one of the group's legs. */
void column_check_masses(const Column *column, const Group *group);

/* Adds the values of the rows that are loaded to the column. The group's plan must be bound. */
void column_add(Column *column, Staging *staging, const Group *group);

/* The same for one row, whose |M|² is known. */
void column_take(Column *column, const Staging *staging, const Row *row, double value);

/* 0 if an incoming leg is the first of the event's two, and otherwise 1. */
static inline int beam_of(const Legs *legs, int leg) {
    return legs->entries[leg] > legs->entries[1 - leg];
}

/* A beam with the polarisation P has 1 + |P| for the helicity of that sign, and 1 - |P| for any
 * other. */
static inline double beam_share(double polarisation, int helicity) {
    return helicity * polarisation > 0 ? 1 + fabs(polarisation) : 1 - fabs(polarisation);
}

#endif
