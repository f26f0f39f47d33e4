/* Coupling orders. Only those that a reaction constrains are counted: models have hundreds. */
#ifndef AMPLANE_DIAGRAMS_ORDERS_H
#define AMPLANE_DIAGRAMS_ORDERS_H

#include "process/process.h"

enum { MAX_COUNTERS = 14, NO_LIMIT = 0x3fff };

typedef struct {
    uint16_t of[MAX_COUNTERS];
} Counts;

typedef struct {
    int order;       /* or WEIGHTED_ORDER */
    int least, most; /* in an amplitude */
    bool needed;     /* whether dropping it could change the result, as far as is known */
} Counter;

typedef struct {
    const Model *model;
    const Selection *selection;
    Counter counters[MAX_COUNTERS];
    int count;
} OrderRules;

/* The selection's constraints together with the model's expansion orders. */
OrderRules orders_of(const Model *model, const Selection *selection);

/* Drops the counters that are not marked as needed. Returns whether there were any. */
bool orders_drop_unneeded(OrderRules *rules);

int orders_weighted(const Model *model, int coupling);
Counts orders_count(const OrderRules *rules, int coupling);
Counts counts_add(Counts a, Counts b);
bool counts_equal(Counts a, Counts b);

/* Whether part of a diagram, or a whole one, may have these counts. A counter that says no is
 * marked as needed. */
bool orders_allow(OrderRules *rules, Counts counts, bool whole);

/* The counts with all zeroed that no squared constraint reads. */
Counts orders_class(const OrderRules *rules, Counts counts);

/* Whether the product of two amplitudes is kept. */
bool orders_allow_product(const OrderRules *rules, Counts a, Counts b);

#endif
