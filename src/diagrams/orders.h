/* Coupling orders. Only those that are constrained are counted: models have hundreds. */
#ifndef AMPLANE_DIAGRAMS_ORDERS_H
#define AMPLANE_DIAGRAMS_ORDERS_H

#include "process/process.h"
#include "support/index.h"

/* A count for each counter of one OrderRules, which numbers them. 0 stands for all zero. */
typedef int Counts;

typedef struct {
    int order;       /* or WEIGHTED_ORDER */
    int least, most; /* in an amplitude */
    bool can_fall;   /* some coupling counts negatively, so only a whole diagram can be judged */
    bool is_squared; /* a squared constraint reads it */
    bool needed;     /* whether dropping it could change the result, as far as is known */
} Counter;

typedef struct {
    Arena *arena;
    const Model *model;
    Constraints constraints;
    ARRAY(Counter) counters;

    Index counts, pairs;
    IntArray excess; /* by counts: the counter that rules out such a part of a diagram, or -1 */
    IntArray sums;   /* by pair of counts */
    int *draft;      /* room for one set of counts */
} OrderRules;

/* The constraints, together with the model's expansion orders if `with_model_limits`. */
OrderRules orders_of(Arena *arena, const Model *model, Constraints constraints,
                     bool with_model_limits);

/* Drops the counters that are not marked as needed, which voids all Counts. Returns whether there
 * were any. */
bool orders_drop_unneeded(OrderRules *rules);

Counts orders_count(OrderRules *rules, int coupling);
Counts orders_add(OrderRules *rules, Counts a, Counts b);

/* Whether part of a diagram, or a whole one, may have these counts. A counter that says no is
 * marked as needed. */
bool orders_allow(OrderRules *rules, Counts counts, bool whole);

/* The counts with all zeroed that no squared constraint reads. */
Counts orders_class(OrderRules *rules, Counts counts);

/* Sets products[a][b] to whether the product of amplitudes of these classes is kept. */
void orders_select_products(const OrderRules *rules, IntArray classes, bool *products);

#endif
