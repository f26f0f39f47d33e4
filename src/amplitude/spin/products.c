#include "amplitude/spin/products.h"

#include <math.h>

enum { MOST_PRODUCTS = 3 };

StateProduct state_product(int spin, int state, int number) {
    enum { M = STATE_MINUS, P = STATE_PLUS, Z = STATE_ZERO };
    const double half = M_SQRT1_2, third = sqrt(1 / 3.0), sixth = sqrt(1 / 6.0);
    const StateProduct three_halves[STATE_COUNT][MOST_PRODUCTS] = {
        [STATE_MINUS] = {{1, M, M}},
        [STATE_PLUS] = {{-1, P, P}},
        [STATE_LOW_MINUS] = {{2 * sixth, Z, M}, {third, M, P}},
        [STATE_LOW_PLUS] = {{2 * sixth, Z, P}, {-third, P, M}}};
    const StateProduct two[STATE_COUNT][MOST_PRODUCTS] = {
        [STATE_MINUS] = {{1, M, M}},
        [STATE_PLUS] = {{1, P, P}},
        [STATE_ZERO] = {{2 * sixth, Z, Z}, {-sixth, P, M}, {-sixth, M, P}},
        [STATE_LOW_MINUS] = {{half, Z, M}, {half, M, Z}},
        [STATE_LOW_PLUS] = {{-half, Z, P}, {-half, P, Z}}};
    return (spin == SPIN_TWO ? two : three_halves)[state][number];
}

Field external_products(Graph *graph, int spin, int leg, double weight) {
    Dyad *dyads = NEW(graph->arena, Dyad, DYADS);
    for (int number = 0; number < (spin == SPIN_TWO ? MOST_PRODUCTS : 2); number++) {
        Leaf leaf = {NODE_EXTERNAL, VECTOR, false, .legs = 1u << leg, .index = 2 * number};
        dyads[number].vector = graph_times(graph, graph_leaf(graph, leaf), coefficient_of(weight));
        leaf.index++;
        for (int part = 0; part < (spin == SPIN_TWO ? 1 : 2); part++) {
            leaf.shape = spin == SPIN_TWO ? VECTOR : part ? RIGHT : LEFT;
            dyads[number].lower.parts[part] = graph_leaf(graph, leaf);
        }
    }
    return (Field){.dyads = dyads};
}
