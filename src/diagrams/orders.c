#include "diagrams/orders.h"

#include <string.h>

static int find_counter(const OrderRules *rules, int order) {
    for (int k = 0; k < rules->count; k++)
        if (rules->counters[k].order == order)
            return k;
    return -1;
}

static Counter *counter_for(OrderRules *rules, int order) {
    int at = find_counter(rules, order);
    if (at >= 0)
        return &rules->counters[at];
    if (rules->count == MAX_COUNTERS)
        fail(AMPLANE_ERROR_LIMIT, "the process and the model limit more than %d coupling orders",
             MAX_COUNTERS);
    rules->counters[rules->count] = (Counter){.order = order, .most = NO_LIMIT};
    return &rules->counters[rules->count++];
}

static void limit(Counter *counter, int least, int most) {
    if (least > counter->least)
        counter->least = least;
    if (most < counter->most)
        counter->most = most;
}

OrderRules orders_of(const Model *model, const Selection *selection) {
    OrderRules rules = {.model = model, .selection = selection};
    FOR_EACH (constraint, selection->constraints) {
        Counter *counter = counter_for(&rules, constraint->order);
        int value = constraint->value < NO_LIMIT ? constraint->value : NO_LIMIT;
        if (constraint->comparison != MORE_THAN)
            limit(counter, 0, value);
        if (constraint->squared)
            counter->needed = true;
        else if (constraint->comparison != AT_MOST)
            limit(counter, constraint->comparison == EXACTLY ? value : value + 1, NO_LIMIT);
    }
    for (size_t order = 0; order < model->orders.count; order++)
        if (model->orders.items[order].limit >= 0)
            limit(counter_for(&rules, (int)order), 0, model->orders.items[order].limit);
    return rules;
}

bool orders_drop_unneeded(OrderRules *rules) {
    int before = rules->count;
    rules->count = 0;
    for (int k = 0; k < before; k++)
        if (rules->counters[k].needed)
            rules->counters[rules->count++] = rules->counters[k];
    return rules->count < before;
}

int orders_weighted(const Model *model, int coupling) {
    const uint8_t *orders = model->couplings.items[coupling].orders;
    int sum = 0;
    for (size_t k = 0; k < model->orders.count; k++)
        sum += orders[k] * model->orders.items[k].hierarchy;
    return sum;
}

static uint16_t saturate(int count) {
    return (uint16_t)(count < NO_LIMIT ? count : NO_LIMIT);
}

Counts orders_count(const OrderRules *rules, int coupling) {
    Counts counts = {0};
    for (int k = 0; k < rules->count; k++) {
        int order = rules->counters[k].order;
        counts.of[k] = order == WEIGHTED_ORDER
                           ? saturate(orders_weighted(rules->model, coupling))
                           : rules->model->couplings.items[coupling].orders[order];
    }
    return counts;
}

Counts counts_add(Counts a, Counts b) {
    for (int k = 0; k < MAX_COUNTERS; k++)
        a.of[k] = saturate(a.of[k] + b.of[k]);
    return a;
}

bool counts_equal(Counts a, Counts b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

bool orders_allow(OrderRules *rules, Counts counts, bool whole) {
    for (int k = 0; k < rules->count; k++) {
        Counter *counter = &rules->counters[k];
        if (counts.of[k] > counter->most || (whole && counts.of[k] < counter->least)) {
            counter->needed = true;
            return false;
        }
    }
    return true;
}

Counts orders_class(const OrderRules *rules, Counts counts) {
    Counts kept = {0};
    FOR_EACH (constraint, rules->selection->constraints)
        if (constraint->squared) {
            int k = find_counter(rules, constraint->order);
            kept.of[k] = counts.of[k];
        }
    return kept;
}

bool orders_allow_product(const OrderRules *rules, Counts a, Counts b) {
    FOR_EACH (constraint, rules->selection->constraints) {
        if (!constraint->squared)
            continue;
        int k = find_counter(rules, constraint->order);
        int sum = a.of[k] + b.of[k];
        if (constraint->comparison == MORE_THAN ? sum <= constraint->value
            : constraint->comparison == EXACTLY ? sum != constraint->value
                                                : sum > constraint->value)
            return false;
    }
    return true;
}
