#include "diagrams/orders.h"

#include "support/integers.h"

#include <limits.h>
#include <string.h>

static int find_counter(const OrderRules *rules, int order) {
    for (size_t k = 0; k < rules->counters.count; k++)
        if (rules->counters.items[k].order == order)
            return (int)k;
    return -1;
}

static Counter *counter_for(OrderRules *rules, int order) {
    if (find_counter(rules, order) < 0)
        APPEND(rules->arena, rules->counters,
               (Counter){order, INT_MIN, INT_MAX, .can_fall = order_can_fall(rules->model, order)});
    return &rules->counters.items[find_counter(rules, order)];
}

static void limit(Counter *counter, int least, int most) {
    counter->least = larger(counter->least, least);
    counter->most = smaller(counter->most, most);
}

static const int *values_of(const OrderRules *rules, Counts counts) {
    return rules->counts.keys.items[counts].bytes;
}

static Counts number_draft(OrderRules *rules) {
    bool is_new;
    const Counts counts = index_insert(rules->arena, &rules->counts, rules->draft,
                                       rules->counters.count * sizeof(int), &is_new);
    if (is_new) {
        int excess = -1;
        for (int k = 0; excess < 0 && k < (int)rules->counters.count; k++)
            if (rules->draft[k] > rules->counters.items[k].most &&
                !rules->counters.items[k].can_fall)
                excess = k;
        APPEND(rules->arena, rules->excess, excess);
    }
    return counts;
}

static void start_counting(OrderRules *rules) {
    rules->counts = rules->pairs = (Index){0};
    rules->excess.count = rules->sums.count = 0;
    rules->draft = NEW(rules->arena, int, rules->counters.count);
    if (rules->counters.count)
        number_draft(rules);
}

static void add_constraint(OrderRules *rules, Constraint constraint) {
    Counter *counter = counter_for(rules, constraint.order);
    const int value = constraint.value;
    if (constraint.squared) {
        counter->is_squared = counter->needed = true;
        if (constraint.comparison != MORE_THAN && value >= 0 && !counter->can_fall)
            limit(counter, INT_MIN, value);
    } else if (constraint.comparison == MORE_THAN) {
        limit(counter, value + 1, INT_MAX);
    } else {
        limit(counter, constraint.comparison == EXACTLY ? value : INT_MIN, value);
    }
}

OrderRules orders_of(Arena *arena, const Model *model, Constraints constraints,
                     bool with_model_limits) {
    OrderRules rules = {.arena = arena, .model = model, .constraints = constraints};
    FOR_EACH (constraint, constraints)
        add_constraint(&rules, *constraint);
    for (size_t order = 0; with_model_limits && order < model->orders.count; order++)
        if (model->orders.items[order].limit >= 0)
            limit(counter_for(&rules, (int)order), INT_MIN, model->orders.items[order].limit);
    start_counting(&rules);
    return rules;
}

bool orders_drop_unneeded(OrderRules *rules) {
    size_t kept = 0;
    FOR_EACH (counter, rules->counters)
        if (counter->needed)
            rules->counters.items[kept++] = *counter;
    if (kept == rules->counters.count)
        return false;
    rules->counters.count = kept;
    start_counting(rules);
    return true;
}

Counts orders_count(OrderRules *rules, int coupling) {
    const Coupling *counted = &rules->model->couplings.items[coupling];
    for (size_t k = 0; k < rules->counters.count; k++) {
        const int order = rules->counters.items[k].order;
        rules->draft[k] =
            order == WEIGHTED_ORDER ? counted->weighted : coupling_power(counted, order);
    }
    return rules->counters.count ? number_draft(rules) : 0;
}

Counts orders_add(OrderRules *rules, Counts a, Counts b) {
    if (!a || !b)
        return a + b;
    const Counts pair[2] = {smaller(a, b), larger(a, b)};
    bool is_new;
    const int at = index_insert(rules->arena, &rules->pairs, pair, sizeof pair, &is_new);
    if (is_new) {
        for (size_t k = 0; k < rules->counters.count; k++)
            rules->draft[k] = values_of(rules, a)[k] + values_of(rules, b)[k];
        const Counts sum = number_draft(rules);
        APPEND(rules->arena, rules->sums, sum);
    }
    return rules->sums.items[at];
}

bool orders_allow(OrderRules *rules, Counts counts, bool whole) {
    int objector = whole || !rules->counters.count ? -1 : rules->excess.items[counts];
    for (int k = 0; whole && objector < 0 && k < (int)rules->counters.count; k++) {
        const int value = values_of(rules, counts)[k];
        if (value < rules->counters.items[k].least || value > rules->counters.items[k].most)
            objector = k;
    }
    if (objector >= 0)
        rules->counters.items[objector].needed = true;
    return objector < 0;
}

Counts orders_class(OrderRules *rules, Counts counts) {
    if (!counts)
        return 0;
    for (size_t k = 0; k < rules->counters.count; k++)
        rules->draft[k] = rules->counters.items[k].is_squared ? values_of(rules, counts)[k] : 0;
    return number_draft(rules);
}

/* The least count among the classes that are in some product. */
static int leading_order(const OrderRules *rules, IntArray classes, const bool *products,
                         int counter) {
    int least = INT_MAX / 4;
    for (size_t k = 0; k < classes.count * classes.count; k++)
        if (products[k])
            least = smaller(least, values_of(rules, classes.items[k / classes.count])[counter]);
    return least;
}

/* A value of -n stands for the nth term of the expansion, whose terms are 2 apart. */
static void apply_squared(const OrderRules *rules, Constraint constraint, IntArray classes,
                          bool *products) {
    const int counter = find_counter(rules, constraint.order);
    const int value =
        constraint.value >= 0
            ? constraint.value
            : 2 * (leading_order(rules, classes, products, counter) - constraint.value - 1);
    for (size_t k = 0; k < classes.count * classes.count; k++) {
        const int sum = values_of(rules, classes.items[k / classes.count])[counter] +
                        values_of(rules, classes.items[k % classes.count])[counter];
        products[k] &= constraint.comparison == MORE_THAN ? sum > value
                       : constraint.comparison == EXACTLY ? sum == value
                                                          : sum <= value;
    }
}

void orders_select_products(const OrderRules *rules, IntArray classes, bool *products) {
    memset(products, true, classes.count * classes.count);
    for (int negative = 0; negative < 2; negative++)
        FOR_EACH (constraint, rules->constraints)
            if (constraint->squared && (constraint->value < 0) == negative)
                apply_squared(rules, *constraint, classes, products);
}
