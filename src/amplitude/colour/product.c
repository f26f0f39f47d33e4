#include "amplitude/colour/product.h"

#include <stdlib.h>

LegKinds leg_kinds(const int *colours, int leg_count) {
    LegKinds kinds = {0};
    for (int leg = 0; leg < leg_count; leg++) {
        kinds.octets |= (unsigned)(colours[leg] == 8) << leg;
        kinds.sextets |= (unsigned)(abs(colours[leg]) == 6) << leg;
    }
    return kinds;
}

/* N for each cycle of `step` among the labels in `left`. */
static double loop_factor(const uint8_t *step, uint64_t left) {
    double factor = 1;
    for (; left; factor *= COLOURS)
        for (int label = __builtin_ctzll(left); left >> label & 1; label = step[label])
            left &= ~(UINT64_C(1) << label);
    return factor;
}

/* The product of `count` EpsilonBars and as many Epsilons, where index k of the first is index
 * joined[k] of the second. The pairs from `pair` on are yet to be written as determinants of δs. */
static double close_epsilons(uint8_t *joined, int count, int pair) {
    if (pair == count)
        return loop_factor(joined, (UINT64_C(1) << 3 * count) - 1);
    double sum = 0;
    for (int order = 0; order < 6; order++) { /* exchanges in turn give all six, and come back */
        sum += (order % 2 ? -1 : 1) * close_epsilons(joined, count, pair + 1);
        uint8_t *two = joined + 3 * pair + order % 2, first = two[0];
        two[0] = two[1];
        two[1] = first;
    }
    return sum;
}

/* With U(N) gluons and ordered sextets, lines run along a and back along b. They close, or lead
 * from one epsilon to another, where an Epsilon of b counts as an EpsilonBar and vice versa. */
static double join_lines(const Flow *a, const Flow *b, int label_count) {
    Flow back = flow_empty();
    uint8_t step[LABEL_COUNT];
    uint64_t left = 0;
    for (int label = 0; label < label_count; label++)
        if (b->next[label] != NO_LINK) {
            back.next[b->next[label]] = (uint8_t)label;
            left |= (uint64_t)(label < EPSILON_LABELS) << label;
        }
    for (uint64_t starts = left; starts; starts &= starts - 1)
        step[__builtin_ctzll(starts)] = back.next[a->next[__builtin_ctzll(starts)]];

    const Flow *halves[] = {a, &back};
    uint8_t sink_numbers[2][LABEL_COUNT], joined[3 * MAX_EPSILONS];
    int sinks = 0, sources = 0;
    for (int half = 0; half < 2; half++)
        for (int label = EPSILON_LABELS; label < label_count; label++)
            if (memchr(halves[half], label, sizeof(Flow)))
                sink_numbers[half][label] = (uint8_t)sinks++;
    for (int first = 0; first < 2; first++)
        for (int source = EPSILON_LABELS; source < label_count; source++) {
            int half = first, label = halves[half]->next[source];
            if (label == NO_LINK)
                continue;
            for (; !is_epsilon_label(label); label = halves[half]->next[label]) {
                half = !half;
                left &= ~((uint64_t)!half << label);
            }
            joined[sources++] = sink_numbers[half][label];
        }
    return loop_factor(step, left) * close_epsilons(joined, sources / 3, 0);
}

static double product_of(const Flow *a, const Flow *b, LegKinds kinds, int label_count) {
    if (kinds.octets) {
        /* Splicing a generator's two ends leaves the unit matrix. */
        int leg = __builtin_ctz(kinds.octets);
        Flow a_without = *a, b_without = *b;
        double loops = flow_splice(&a_without, leg, leg) * flow_splice(&b_without, leg, leg);
        kinds.octets &= kinds.octets - 1;
        return 0.5 * (product_of(a, b, kinds, label_count) -
                      loops / COLOURS * product_of(&a_without, &b_without, kinds, label_count));
    }
    if (kinds.sextets) {
        int leg = __builtin_ctz(kinds.sextets);
        Relabelling image = relabelling_none();
        image.of[leg] = (uint8_t)(leg + TWIN);
        image.of[leg + TWIN] = (uint8_t)leg;
        Flow crossed = flow_relabelled(b, &image, false, label_count);
        kinds.sextets &= kinds.sextets - 1;
        return 0.5 *
               (product_of(a, b, kinds, label_count) + product_of(a, &crossed, kinds, label_count));
    }
    return join_lines(a, b, label_count);
}

double colour_product(const Flow *a, const Flow *b, LegKinds kinds) {
    return product_of(a, b, kinds, flow_is_plain(a) && flow_is_plain(b) ? MAX_LEGS : LABEL_COUNT);
}
