#include "amplitude/helicities.h"

int helicity_of_state(const PlanLeg *leg, int state) {
    const int highest = highest_helicity(leg->spin);
    return (int[STATE_COUNT]){-highest, highest, 0, -1, 1}[state];
}

bool leg_has_state(const PlanLeg *leg, int state) {
    const int last = leg->spin == 1 ? STATE_MINUS : leg->spin <= 3 ? STATE_ZERO : STATE_LOW_PLUS;
    return state <= last && leg->helicities & helicity_bit(helicity_of_state(leg, state));
}

static int list_helicities(const PlanLeg *leg, int helicities[STATE_COUNT]) {
    int count = 0;
    for (int k = -LARGEST_HELICITY; k <= LARGEST_HELICITY; k++) {
        int helicity = leg->is_reversed ? -k : k;
        if (leg->helicities & helicity_bit(helicity))
            helicities[count++] = helicity;
    }
    return count;
}

int helicity_count(const Plan *plan) {
    int count = 1;
    for (int leg = 0; leg < plan->leg_count; leg++)
        count *= __builtin_popcount(plan->legs[leg].helicities);
    return count;
}

int helicity_row(const Plan *plan, const int *helicities) {
    int row = 0, listed[STATE_COUNT];
    for (int leg = 0; leg < plan->leg_count; leg++) {
        int count = list_helicities(&plan->legs[leg], listed);
        row *= count;
        for (int k = 0; k < count; k++)
            row += listed[k] == helicities[leg] ? k : 0;
    }
    return row;
}

void helicities_of_row(const Plan *plan, int row, int8_t *helicities) {
    for (int leg = plan->leg_count - 1; leg >= 0; leg--) {
        int listed[STATE_COUNT] = {0};
        int count = list_helicities(&plan->legs[leg], listed);
        helicities[leg] = (int8_t)listed[count > 1 ? row % count : 0];
        row /= count > 1 ? count : 1;
    }
}
