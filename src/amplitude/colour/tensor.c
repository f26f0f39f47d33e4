#include "amplitude/colour/tensor.h"

#include <math.h>
#include <stdlib.h>

static int compare_terms(const void *a, const void *b) {
    return flow_compare(&((const FlowTerm *)a)->flow, &((const FlowTerm *)b)->flow);
}

/* Most tensors are so short that insertion is quickest. */
void colour_sort(ColourTensor tensor) {
    enum { MOST_INSERTED = 16 };
    if (tensor.count > MOST_INSERTED) {
        qsort(tensor.items, tensor.count, sizeof *tensor.items, compare_terms);
        return;
    }
    for (size_t k = 1; k < tensor.count; k++) {
        const FlowTerm term = tensor.items[k];
        size_t at = k;
        for (; at > 0 && compare_terms(&tensor.items[at - 1], &term) > 0; at--)
            tensor.items[at] = tensor.items[at - 1];
        tensor.items[at] = term;
    }
}

static ColourTensor collect(ColourTensor tensor) {
    colour_sort(tensor);
    size_t kept = 0;
    for (size_t k = 0; k < tensor.count;) {
        FlowTerm sum = tensor.items[k++];
        double size = fabs(sum.weight);
        for (; k < tensor.count && compare_terms(&sum, &tensor.items[k]) == 0; k++) {
            sum.weight += tensor.items[k].weight;
            size += fabs(tensor.items[k].weight);
        }
        if (fabs(sum.weight) > 1e-12 * size)
            tensor.items[kept++] = sum;
    }
    tensor.count = kept;
    return tensor;
}

static void add_reduced(Arena *arena, ColourTensor *sum, FlowTerm *term);

/* The index of the same epsilon that comes `steps` after `label`, cyclically. */
static int turned(int label, int steps) {
    return label - (label - EPSILON_LABELS) % 3 + (label - EPSILON_LABELS + steps) % 3;
}

/* ε_ijk ε^ilm = δ_jl δ_km - δ_jm δ_kl, where the line i leaves `start`. */
static void add_multiplied_out(Arena *arena, ColourTensor *sum, FlowTerm given, int start) {
    int end = given.flow.next[start];
    given.flow.next[start] = NO_LINK;
    for (int crossed = 0; crossed < 2; crossed++) {
        FlowTerm term = {given.flow, crossed ? -given.weight : given.weight};
        term.weight *= flow_splice(&term.flow, turned(end, 1), turned(start, 1 + crossed));
        term.weight *= flow_splice(&term.flow, turned(end, 2), turned(start, 2 - crossed));
        add_reduced(arena, sum, &term);
    }
}

/* Written without branches, which vectorises. */
static bool has_trace_of_one_generator(const Flow *flow) {
    uint8_t found = 0;
    for (uint8_t label = 0; label != LABEL_COUNT / 2; label++)
        found |= flow->next[label] == label;
    return found;
}

/* Adds a term in the form that a tensor's have, unless it vanishes. */
static void add_reduced(Arena *arena, ColourTensor *sum, FlowTerm *term) {
    if (has_trace_of_one_generator(&term->flow))
        return;
    if (!flow_is_plain(&term->flow)) {
        for (int start = EPSILON_LABELS; start < LABEL_COUNT; start++)
            if (is_epsilon_label(term->flow.next[start])) {
                add_multiplied_out(arena, sum, *term, start);
                return;
            }
        term->weight *= flow_normalise(&term->flow);
    }
    if (term->weight != 0)
        APPEND(arena, *sum, *term);
}

/* Adds `term`, summed over its indices x, in representation `colour`, and y. For octets that is
 * T^a_ij T^a_kl = (δ_il δ_kj - δ_ij δ_kl / N) / 2, and for sextets (δ_ik δ_jl + δ_il δ_jk) / 2. */
static void add_contracted(Arena *arena, ColourTensor *sum, FlowTerm term, int x, int y,
                           int colour) {
    int start = colour > 0 ? x : y, end = colour > 0 ? y : x;
    if (colour == 8) {
        FlowTerm singlet = term;
        singlet.weight *= -0.5 / COLOURS * flow_splice(&singlet.flow, x, x);
        singlet.weight *= flow_splice(&singlet.flow, y, y);
        add_reduced(arena, sum, &singlet);
        term.weight *= 0.5 * flow_splice(&term.flow, x, y);
        term.weight *= flow_splice(&term.flow, y, x);
    } else if (abs(colour) == 6) {
        FlowTerm crossed = term;
        crossed.weight *= 0.5 * flow_splice(&crossed.flow, end, start + TWIN);
        crossed.weight *= flow_splice(&crossed.flow, end + TWIN, start);
        add_reduced(arena, sum, &crossed);
        term.weight *= 0.5 * flow_splice(&term.flow, end, start);
        term.weight *= flow_splice(&term.flow, end + TWIN, start + TWIN);
    } else if (colour != 1) {
        term.weight *= flow_splice(&term.flow, end, start);
    }
    add_reduced(arena, sum, &term);
}

static FlowTerm multiply(const FlowTerm *a, const FlowTerm *b) {
    return (FlowTerm){flow_times(&a->flow, &b->flow), a->weight * b->weight};
}

static void relabel(Flow *flow, int from, int to) {
    uint8_t *into = memchr(flow->next, from, sizeof flow->next);
    if (into)
        *into = (uint8_t)to;
    flow->next[to] = flow->next[from];
    flow->next[from] = NO_LINK;
}

FlowTerm colour_delta(int x, int y, int colour) {
    FlowTerm term = {flow_empty(), colour == 8 ? 2 : 1};
    int start = colour > 0 ? x : y, end = colour > 0 ? y : x;
    if (colour != 1)
        term.flow.next[start] = (uint8_t)end;
    if (colour == 8)
        term.flow.next[end] = (uint8_t)start;
    if (abs(colour) == 6)
        term.flow.next[start + TWIN] = (uint8_t)(end + TWIN);
    return term;
}

ColourTensor colour_of_leg(Arena *arena, int leg, int colour) {
    FlowTerm term = colour_delta(leg, OPEN_LABEL, colour);
    return (ColourTensor){COPY(arena, &term, 1), 1, 1};
}

ColourTensor colour_times(Arena *arena, ColourTensor a, ColourTensor b) {
    ColourTensor product = {0};
    FOR_EACH (x, a)
        FOR_EACH (y, b) {
            FlowTerm term = multiply(x, y);
            add_reduced(arena, &product, &term);
        }
    return collect(product);
}

ColourTensor colour_contract(Arena *arena, ColourTensor tensor, int x, int y, int colour) {
    ColourTensor sum = {0};
    FOR_EACH (term, tensor)
        add_contracted(arena, &sum, *term, x, y, colour);
    return collect(sum);
}

/* The leg that an octet's current is δ with, or NO_LINK. */
static int bare_leg(ColourTensor current) {
    if (current.count != 1)
        return NO_LINK;
    const int leg = current.items->flow.next[OPEN_LABEL];
    if (leg >= MAX_LEGS)
        return NO_LINK;
    const Flow delta = colour_delta(leg, OPEN_LABEL, 8).flow;
    return flow_compare(&current.items->flow, &delta) == 0 ? leg : NO_LINK;
}

/* The commonest case by far: tr(T^label T^leg) = δ / 2 only renames an index. */
static ColourTensor attach_bare_octet(Arena *arena, ColourTensor tensor, int label, int leg,
                                      double weight) {
    ColourTensor renamed = {COPY(arena, tensor.items, tensor.count), tensor.count, tensor.count};
    FOR_EACH (term, renamed) {
        relabel(&term->flow, label, leg);
        term->weight *= weight / 2 * (flow_is_plain(&term->flow) ? 1 : flow_normalise(&term->flow));
    }
    colour_sort(renamed);
    return renamed;
}

/* The current's open index waits at the spare label. */
ColourTensor colour_attach(Arena *arena, ColourTensor tensor, int label, int colour,
                           ColourTensor current) {
    const int leg = colour == 8 ? bare_leg(current) : NO_LINK;
    if (leg != NO_LINK)
        return attach_bare_octet(arena, tensor, label, leg, current.items->weight);
    const size_t usual = tensor.count * current.count * (colour == 8 ? 2 : 1);
    ColourTensor sum = {NEW(arena, FlowTerm, usual), 0, usual};
    FOR_EACH (b, current) {
        FlowTerm moved = *b;
        relabel(&moved.flow, OPEN_LABEL, SPARE_LABEL);
        if (abs(colour) == 6)
            relabel(&moved.flow, OPEN_LABEL + TWIN, SPARE_LABEL + TWIN);
        FOR_EACH (a, tensor)
            add_contracted(arena, &sum, multiply(a, &moved), label, SPARE_LABEL, colour);
    }
    return collect(sum);
}

/* A leg's charge T^label on a term: the generator on each line that leaves the leg, and with a
 * minus sign on each that reaches it. Returns the number of lines. */
static int emit(const FlowTerm *given, int leg, int label, FlowTerm terms[2]) {
    const uint8_t *next = given->flow.next;
    const uint8_t *links[] = {&next[leg], &next[leg + TWIN], memchr(next, leg, LABEL_COUNT),
                              memchr(next, leg + TWIN, LABEL_COUNT)};
    int count = 0;
    for (int k = 0; k < 4; k++)
        if (links[k] && *links[k] != NO_LINK) {
            FlowTerm *term = &terms[count++];
            *term = (FlowTerm){given->flow, k < 2 ? given->weight : -given->weight};
            term->flow.next[label] = *links[k];
            term->flow.next[links[k] - next] = (uint8_t)label;
        }
    return count;
}

ColourTensor colour_exchange(Arena *arena, ColourTensor tensor, int i, int j) {
    ColourTensor sum = {0};
    FlowTerm once[2], twice[2];
    FOR_EACH (given, tensor)
        for (int a = emit(given, i, OPEN_LABEL, once) - 1; a >= 0; a--)
            for (int b = emit(&once[a], j, SPARE_LABEL, twice) - 1; b >= 0; b--)
                add_contracted(arena, &sum, twice[b], OPEN_LABEL, SPARE_LABEL, 8);
    return collect(sum);
}
