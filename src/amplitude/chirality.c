#include "amplitude/chirality.h"

enum { WORD_BITS = 64 };

static uint64_t cases_of_leaf(const Plan *plan, unsigned legs, const Leaf *leaf, size_t word) {
    if (leaf->kind != NODE_EXTERNAL || !(leaf->legs & legs))
        return UINT64_MAX;
    const int leg = __builtin_ctz(leaf->legs), place = __builtin_popcount(legs & (leaf->legs - 1));
    uint64_t cases = 0;
    for (size_t bit = 0; bit < WORD_BITS; bit++) {
        const int state = (word * WORD_BITS + bit) >> place & 1 ? STATE_PLUS : STATE_MINUS;
        cases |= (uint64_t)(chirality_of_state(plan, leg, state) == (Shape)leaf->shape) << bit;
    }
    return cases;
}

Chiralities chiralities_find(Arena *arena, const Plan *plan) {
    unsigned legs = 0;
    for (int leg = 0; leg < plan->leg_count; leg++)
        if (plan->legs[leg].spin == 2 && plan->legs[leg].mass == NO_PARAMETER)
            legs |= 1u << leg;
    legs &= ~plan->options.gauge_legs;
    const size_t count = plan->graph.nodes.count;
    const size_t words = (((size_t)1 << __builtin_popcount(legs)) + WORD_BITS - 1) / WORD_BITS;
    uint64_t *all = NEW(arena, uint64_t, words * count);
    for (size_t word = 0; word < words; word++) {
        uint64_t *allowed = all + word * count;
        allowed[NO_NODE] = UINT64_MAX;
        for (size_t number = 1; number < count; number++) {
            const Node *node = &plan->graph.nodes.items[number];
            if (node->leaf.kind != NODE_SUM)
                allowed[number] = cases_of_leaf(plan, legs, &node->leaf, word);
            for (int k = 0; k < node->term_count; k++)
                allowed[number] |= allowed[node->terms[k].x] & allowed[node->terms[k].y];
        }
    }
    return (Chiralities){legs, count, all};
}

ChiralCase chiral_case(const Chiralities *chiralities, const uint8_t states[MAX_LEGS]) {
    size_t number = 0, place = 0;
    for (unsigned left = chiralities->legs; left; left &= left - 1)
        number |= (size_t)(states[__builtin_ctz(left)] == STATE_PLUS) << place++;
    return (ChiralCase){chiralities->allowed + number / WORD_BITS * chiralities->node_count,
                        (uint64_t)1 << number % WORD_BITS};
}
