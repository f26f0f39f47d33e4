#include "codegen/fusion.h"

#include "support/integers.h"

typedef struct {
    Arena *arena;
    const Plan *plan;
    const Node *nodes;
    Rule *rules;
    int *uses; /* by the amplitudes and what they need */
} Fuser;

static int *count_uses(Arena *arena, const Plan *plan) {
    int *uses = NEW(arena, int, plan->graph.nodes.count);
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        uses[plan->amplitudes[k]]++;
    for (size_t number = plan->graph.nodes.count; number-- > 0;) {
        const Node *node = &plan->graph.nodes.items[number];
        for (int k = 0; uses[number] && k < node->term_count; k++) {
            uses[node->terms[k].x]++;
            uses[node->terms[k].y]++;
        }
    }
    return uses;
}

/* Mirror images start from a massive leg, so they vanish for the same helicities. */
static int find_mirror(const Fuser *f, const Node *node) {
    if (node->leaf.kind == NODE_EXTERNAL) {
        Leaf leaf = node->leaf;
        leaf.shape = leaf.shape == LEFT ? RIGHT : LEFT;
        bool is_massive = f->plan->legs[__builtin_ctz(leaf.legs)].mass != NO_PARAMETER;
        return is_massive ? graph_find_leaf(&f->plan->graph, leaf) : NO_NODE;
    }
    NodeTerm *terms = NEW(f->arena, NodeTerm, node->term_count + 1);
    for (int k = 0; k < node->term_count; k++) {
        terms[k] = node->terms[k];
        int *spinor = terms[k].operation == ADD ? &terms[k].x : &terms[k].y;
        *spinor = f->rules[*spinor].mirror;
        if (!*spinor)
            return NO_NODE;
    }
    return node->term_count
               ? graph_find_sum(&f->plan->graph, terms, (size_t)node->term_count, node->scale)
               : NO_NODE;
}

static bool suits_dirac_form(const Node *node) {
    for (int k = 0; k < node->term_count; k++)
        if (node->terms[k].operation != ADD && node->terms[k].operation != SLASH)
            return false;
    return node->term_count > 0;
}

static bool slashes_momentum(const Fuser *f, NodeTerm term) {
    return term.operation == SLASH && f->nodes[term.x].leaf.kind == NODE_MOMENTUM;
}

static void take_terms(Rule *rule, const Node *source) {
    rule->terms = source->terms;
    rule->term_count = source->term_count;
    rule->shape = (Shape)source->leaf.shape;
}

/* ± k̸ S */
static void fuse_massless(const Fuser *f, const Node *node, Rule *rule) {
    if (!node->scale || node->term_count != 1 || !slashes_momentum(f, *node->terms))
        return;
    const Node *source = &f->nodes[node->terms->y];
    if (source->leaf.kind == NODE_SUM && !source->scale && f->uses[node->terms->y] == 1) {
        take_terms(rule, source);
        rule->sign = node->terms->sign;
        rule->momentum = node->terms->x;
    }
}

/* ± M S ± k̸ S', where S' is the mirror image of S. */
static bool fuse_massive(const Fuser *f, const Node *node, Rule *rule) {
    if (!node->scale || node->term_count != 2)
        return false;
    NodeTerm times_mass = node->terms[0], slash = node->terms[1];
    const Leaf *mass = &f->nodes[times_mass.x].leaf;
    if (times_mass.operation != MULTIPLY || mass->kind != NODE_CONSTANT || !mass->is_real ||
        !slashes_momentum(f, slash) || f->rules[times_mass.y].mirror != slash.y)
        return false;

    const Node *source = &f->nodes[times_mass.y];
    if (suits_dirac_form(source) && !source->scale && f->uses[times_mass.y] == 2 &&
        f->uses[slash.y] == 2) {
        take_terms(rule, source);
    } else {
        rule->terms = COPY(f->arena, (&(NodeTerm){ADD, 1, times_mass.y, NO_NODE}), 1);
        rule->term_count = 1;
    }
    rule->sign = slash.sign;
    rule->momentum = slash.x;
    rule->mass = times_mass.x;
    rule->mass_sign = slash.sign * times_mass.sign;
    return true;
}

/* ± c S, where c depends on no helicity. */
static void fuse_factor(const Fuser *f, const Node *node, Rule *rule, bool saves_levels) {
    if (node->scale || node->term_count != 1 || node->terms->operation != MULTIPLY)
        return;
    bool is_first = !f->nodes[node->terms->x].leaf.legs;
    int factor = is_first ? node->terms->x : node->terms->y;
    int other = is_first ? node->terms->y : node->terms->x;
    const Node *source = &f->nodes[other];
    bool is_cheap = saves_levels && source->leaf.shape == SCALAR && source->term_count == 1;
    if (f->nodes[factor].leaf.shape == SCALAR && !f->nodes[factor].leaf.legs &&
        source->leaf.kind == NODE_SUM && !source->scale && (f->uses[other] == 1 || is_cheap)) {
        take_terms(rule, source);
        rule->sign = node->terms->sign;
        rule->scale = factor;
    }
}

static bool is_whole(const Fuser *f, int node) {
    return f->rules[node].has_partner ||
           (f->nodes[node].leaf.kind == NODE_EXTERNAL && f->rules[node].mirror);
}

/* The term that takes the product of the mirror images from `term`, or null. */
static NodeTerm *find_image(const Fuser *f, NodeTerm term, NodeTerm *terms, int count) {
    int x = f->rules[term.x].mirror, y = f->rules[term.y].mirror;
    for (NodeTerm *other = terms; other < terms + count; other++)
        if (other->operation == PRODUCT &&
            ((other->x == x && other->y == y && other->sign == -term.sign) ||
             (other->x == y && other->y == x && other->sign == term.sign)))
            return other;
    return NULL;
}

static void fuse_products(const Fuser *f, Rule *rule) {
    NodeTerm *terms = COPY(f->arena, (NodeTerm *)rule->terms, (size_t)rule->term_count);
    for (NodeTerm *term = terms; term < terms + rule->term_count; term++) {
        if (term->operation != PRODUCT || f->nodes[term->x].leaf.shape != LEFT ||
            !is_whole(f, term->x) || !is_whole(f, term->y))
            continue;
        NodeTerm *image = find_image(f, *term, terms, rule->term_count);
        if (image) {
            term->operation = PRODUCTS;
            *image = (NodeTerm){0};
        }
    }
    int kept = 0;
    for (int k = 0; k < rule->term_count; k++)
        if (terms[k].x)
            terms[kept++] = terms[k];
    rule->terms = terms;
    rule->term_count = kept;
}

static void fuse_spinor(const Fuser *f, const Node *node, Rule *rule) {
    rule->mirror = find_mirror(f, node);
    if (rule->mirror && f->uses[rule->mirror])
        rule->has_partner = fuse_massive(f, node, rule) || suits_dirac_form(node);
    if (!rule->has_partner)
        fuse_massless(f, node, rule);
}

/* Each link in a chain of items that wait for each other costs a GPU a barrier. The graph factors
 * x op a + x op b into x op (a + b). That is undone where a long sum would wait for nothing but the
 * addition. */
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

static void shorten_chains(Arena *arena, const Plan *plan, Rule *rules) {
    Chains c = {arena, plan->graph.nodes.items, NEW(arena, int, plan->graph.nodes.count)};
    for (size_t number = 1; number < plan->graph.nodes.count; number++) {
        if (c.nodes[number].leaf.shape == VECTOR)
            rules[number] = distributed(&c, rules[number]);
        c.depths[number] = depth_of(&c, rules[number]);
    }
    shorten_amplitudes(&c, plan->amplitudes, plan->class_count * plan->colour.count, rules);
}

Rule *fusion_rules(Arena *arena, const Plan *plan, bool saves_levels) {
    size_t count = plan->graph.nodes.count;
    Fuser f = {arena, plan, plan->graph.nodes.items, NEW(arena, Rule, count),
               count_uses(arena, plan)};
    bool *is_amplitude = NEW(arena, bool, count); /* whose scale is taken by a helicity's phase */
    for (int k = 0; k < plan->class_count * plan->colour.count; k++)
        is_amplitude[plan->amplitudes[k]] = true;
    for (size_t number = 1; number < count; number++) {
        const Node *node = &f.nodes[number];
        Rule *rule = &f.rules[number];
        *rule = (Rule){.sign = 1, .scale = node->scale};
        take_terms(rule, node);
        if (!f.uses[number])
            continue;
        if (node->leaf.shape == LEFT || node->leaf.shape == RIGHT)
            fuse_spinor(&f, node, rule);
        if (!is_amplitude[number])
            fuse_factor(&f, node, rule, saves_levels);
        if (node->leaf.shape == SCALAR && rule->term_count > 1)
            fuse_products(&f, rule);
    }
    if (saves_levels)
        shorten_chains(arena, plan, f.rules);
    return f.rules;
}
