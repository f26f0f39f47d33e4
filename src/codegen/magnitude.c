#include "codegen/magnitude.h"

static void add_norms(Code *code, CodeTerms *terms, Ref values, int size) {
    for (int width = 8; size > 0; width /= 2)
        for (; size >= width; size -= width, values.offset += width)
            APPEND(code->arena, *terms, (CodeTerm){.x = values, .op = OP(TERM_NORM, width, 0)});
}

/* The k k/M² of a propagator is large, but where all legs are massless the currents at both
 * its ends are conserved, and it adds no error. */
static bool is_harmless(const States *states, const Node *node, NodeTerm term) {
    for (int leg = 0; leg < states->plan->leg_count; leg++)
        if (states->plan->legs[leg].mass != NO_PARAMETER)
            return false;
    return node->scale && node->leaf.shape == VECTOR && node->term_count > 1 &&
           term.operation == MULTIPLY && !states->plan->graph.nodes.items[term.y].leaf.legs;
}

static int legs_in(const States *states, int node) {
    return __builtin_popcount(states->plan->graph.nodes.items[node].leaf.legs);
}

static Ref times_momenta(States *states, Ref magnitude, NodeTerm term) {
    CodeTerms terms = {0};
    add_norms(states->code, &terms,
              leaves_momentum(&states->leaves, states->plan->graph.nodes.items[term.x].leaf.legs),
              4);
    add_norms(states->code, &terms,
              leaves_momentum(&states->leaves, states->plan->graph.nodes.items[term.y].leaf.legs),
              4);
    return code_sum(states->code, &terms, magnitude);
}

/* `known` holds the results so far, by node. */
static Ref magnitude_of(States *states, Ref *known, int number) {
    Code *code = states->code;
    const Node *node = &states->plan->graph.nodes.items[number];
    if (known[number].buffer)
        return known[number];
    /* Summed over a massive leg's states, both halves of a spinor are equally large. */
    if (node->leaf.shape == RIGHT && states->rules[number].mirror)
        return known[number] = magnitude_of(states, known, states->rules[number].mirror);
    CodeTerms terms = {0};
    if (node->leaf.kind != NODE_SUM) {
        int size;
        Ref values = states_all(states, number, &size);
        add_norms(code, &terms, values, size);
        return known[number] = code_sum(code, &terms, (Ref){0});
    }
    for (int k = 0; k < node->term_count; k++) {
        NodeTerm term = node->terms[k];
        if (is_harmless(states, node, term))
            continue;
        Ref x = magnitude_of(states, known, term.x);
        Ref y = term.y ? magnitude_of(states, known, term.y) : (Ref){0};
        if (term.operation == GAUGE) {
            Ref *earlier = legs_in(states, term.x) < legs_in(states, term.y) ? &x : &y;
            *earlier = times_momenta(states, *earlier, term);
        }
        APPEND(code->arena, terms,
               (CodeTerm){x, y, .op = OP(term.y ? TERM_MUL_RR : TERM_ADD_R, 1, 0)});
    }
    /* For random directions, |x·y|² is a quarter of |x|²|y|², and |<x y>|² a half. */
    Ref scale = {0};
    if (node->scale)
        scale = magnitude_of(states, known, node->scale);
    else if (node->terms->operation == DOT || node->terms->operation == PRODUCT)
        scale = code_number(code, node->terms->operation == DOT ? 0.25 : 0.5);
    return known[number] = code_sum(code, &terms, scale);
}

/* The kernel keeps a sum that is a share s of its magnitude. A square's relative error then goes as
 * 1/√s, but that of an interference term as 1/s, since it is small while its amplitudes are not.
 * The same goes for colour amplitudes with epsilons, which may cancel only in the colour sum. */
static const double INTERFERENCE_WEIGHT = 100;

static bool is_whole_square(const Plan *plan) {
    for (int k = 0; k < plan->class_count * plan->class_count; k++)
        if (!plan->products[k])
            return false;
    return true;
}

Ref magnitude_of_amplitudes(States *states, double weight) {
    const Plan *plan = states->plan;
    Ref *known = NEW(states->code->arena, Ref, plan->graph.nodes.count);
    CodeTerms terms = {0};
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        if (plan->amplitudes[k])
            code_add_scalar(states->code, &terms, magnitude_of(states, known, plan->amplitudes[k]));
    weight *= is_whole_square(plan) && !plan->colour.has_epsilons ? 1 : INTERFERENCE_WEIGHT;
    return code_total(states->code, &terms, code_number(states->code, weight));
}
