#include "codegen/chains.h"

#include "support/integers.h"

typedef struct {
    Arena *arena;
    const Node *nodes;
    int *depths; /* by node: the longest chain that ends in it */
} Chains;

static int depth_of(const Chains *c, Rule rule) {
    int depth = 0;
    for (int k = 0; k < rule.term_count; k++)
        depth = larger(depth, larger(c->depths[rule.terms[k].x], c->depths[rule.terms[k].y]) + 1);
    return depth;
}

/* Its parts must be as real as it is, so that the same operations serve for them. */
static bool is_plain_addition(const Chains *c, const Node *node) {
    for (int k = 0; k < node->term_count; k++)
        if (node->terms[k].operation != ADD ||
            c->nodes[node->terms[k].x].leaf.is_real != node->leaf.is_real)
            return false;
    return node->term_count > 0 && !node->scale;
}

/* The rule without its last additions, if that saves a link for at most a third more terms. */
static Rule distributed(const Chains *c, Rule rule) {
    int depth = depth_of(c, rule);
    ARRAY(NodeTerm) terms = {0};
    for (int k = 0; k < rule.term_count; k++) {
        NodeTerm term = rule.terms[k];
        bool is_first = c->depths[term.x] + 1 == depth;
        int late = is_first ? term.x : term.y;
        if (term.operation == PRODUCTS || c->depths[late] + 1 < depth ||
            !is_plain_addition(c, &c->nodes[late])) {
            APPEND(c->arena, terms, term);
            continue;
        }
        for (int j = 0; j < c->nodes[late].term_count; j++) {
            NodeTerm part = c->nodes[late].terms[j];
            APPEND(c->arena, terms,
                   (NodeTerm){term.operation, term.sign * part.sign, is_first ? part.x : term.x,
                              is_first ? term.y : part.x});
        }
    }
    Rule longer = rule;
    longer.terms = terms.items;
    longer.term_count = (int)terms.count;
    bool pays = 3 * longer.term_count <= 4 * rule.term_count && depth_of(c, longer) < depth;
    return pays ? longer : rule;
}

/* Amplitudes share a level, so all of the last must gain for any to. */
static void shorten_amplitudes(const Chains *c, const int *nodes, int count, Rule *rules) {
    Rule *trials = NEW(c->arena, Rule, count);
    int before = 0, after = 0;
    for (int k = 0; k < count; k++) {
        trials[k] = distributed(c, rules[nodes[k]]);
        before = larger(before, c->depths[nodes[k]]);
        after = larger(after, depth_of(c, trials[k]));
    }
    for (int k = 0; k < count && after < before; k++)
        if (c->depths[nodes[k]] == before)
            rules[nodes[k]] = trials[k];
}

void chains_shorten(Arena *arena, const Plan *plan, Rule *rules) {
    Chains c = {arena, plan->graph.nodes.items, NEW(arena, int, plan->graph.nodes.count)};
    for (size_t number = 1; number < plan->graph.nodes.count; number++) {
        if (c.nodes[number].leaf.shape == VECTOR)
            rules[number] = distributed(&c, rules[number]);
        c.depths[number] = depth_of(&c, rules[number]);
    }
    shorten_amplitudes(&c, plan->amplitudes, plan->class_count * plan->colour.count, rules);
}
