#include "amplitude/colour/basis.h"

#include <math.h>
#include <string.h>

const Flow *basis_flow(const ColourBasis *basis, int flow) {
    return basis->flows.keys.items[flow].bytes;
}

static void accumulate(Arena *arena, ColourBasis *basis, SparseVector vector, double factor) {
    FOR_EACH (entry, vector) {
        if (basis->residual.items[entry->index] == 0)
            APPEND(arena, basis->touched, entry->index);
        basis->residual.items[entry->index] += factor * entry->weight;
    }
}

static double largest_weight(SparseVector vector) {
    double largest = 0;
    FOR_EACH (entry, vector)
        largest = fmax(largest, fabs(entry->weight));
    return largest;
}

/* Moves what has accumulated into `vector`, less what is only rounding at this scale. */
static void drain(Arena *arena, ColourBasis *basis, double scale, SparseVector *vector) {
    vector->count = 0;
    FOR_EACH (flow, basis->touched) {
        double *weight = &basis->residual.items[*flow];
        if (fabs(*weight) > 1e-10 * scale)
            APPEND(arena, *vector, (SparseEntry){*flow, *weight});
        *weight = 0;
    }
    basis->touched.count = 0;
}

static int string_count(const Flow *flow) {
    int count = 0;
    for (int label = 0; label <= OPEN_LABEL; label++)
        count += flow->next[label] != NO_LINK && !memchr(flow->next, label, sizeof flow->next);
    return count;
}

/* The first flow in lexical order. For gluons this gives the basis of Del Duca, Dixon and Maltoni,
 * which permutations of the legs map onto itself. Between quark lines, flows that 1/N suppresses
 * are passed over. */
static SparseEntry choose_pivot(const ColourBasis *basis, SparseVector vector) {
    bool has_suppressed = string_count(basis_flow(basis, vector.items->index)) > 1;
    double threshold = has_suppressed ? 1.01 / COLOURS * largest_weight(vector) : 0;
    SparseEntry pivot = {-1, 0};
    FOR_EACH (entry, vector)
        if (fabs(entry->weight) > threshold &&
            (pivot.index < 0 ||
             flow_compare(basis_flow(basis, entry->index), basis_flow(basis, pivot.index)) < 0))
            pivot = *entry;
    return pivot;
}

static double weight_on(SparseVector vector, int flow) {
    FOR_EACH (entry, vector)
        if (entry->index == flow)
            return entry->weight;
    return 0;
}

static void add_element(Arena *arena, ColourBasis *basis, SparseVector vector) {
    SparseEntry pivot = choose_pivot(basis, vector);
    FOR_EACH (entry, vector)
        entry->weight /= pivot.weight;
    FOR_EACH (element, basis->elements) {
        double weight = weight_on(*element, pivot.index);
        if (weight != 0) {
            accumulate(arena, basis, *element, 1);
            accumulate(arena, basis, vector, -weight);
            drain(arena, basis, 1, element);
        }
    }
    basis->element_of_pivot.items[pivot.index] = (int)basis->elements.count;
    APPEND(arena, basis->elements, vector);
}

SparseVector basis_include(Arena *arena, ColourBasis *basis, ColourTensor tensor) {
    SparseVector vector = {NEW(arena, SparseEntry, tensor.count), 0, tensor.count};
    FOR_EACH (term, tensor) {
        bool is_new;
        int flow = index_insert(arena, &basis->flows, &term->flow, sizeof term->flow, &is_new);
        if (is_new) {
            APPEND(arena, basis->element_of_pivot, -1);
            APPEND(arena, basis->residual, 0);
        }
        vector.items[vector.count++] = (SparseEntry){flow, term->weight};
    }
    APPEND(arena, basis->tensors, vector);
    return vector;
}

static void widen(Arena *arena, ColourBasis *basis, SparseVector vector) {
    accumulate(arena, basis, vector, 1);
    FOR_EACH (entry, vector) {
        int element = basis->element_of_pivot.items[entry->index];
        if (element >= 0)
            accumulate(arena, basis, basis->elements.items[element], -entry->weight);
    }
    SparseVector outside = {0};
    drain(arena, basis, largest_weight(vector), &outside);
    if (outside.count)
        add_element(arena, basis, outside);
}

/* The sparsest tensors go first, which keeps the elements sparse on the way. */
void basis_complete(Arena *arena, ColourBasis *basis) {
    for (size_t done = 0, next = 0; next != SIZE_MAX; done = next) {
        next = SIZE_MAX;
        FOR_EACH (vector, basis->tensors)
            if (vector->count == done && basis->elements.count < basis->flows.keys.count)
                widen(arena, basis, *vector);
            else if (vector->count > done && vector->count < next)
                next = vector->count;
    }
}

ColourTensor basis_element(Arena *arena, const ColourBasis *basis, int element) {
    SparseVector vector = basis->elements.items[element];
    ColourTensor tensor = {NEW(arena, FlowTerm, vector.count), 0, vector.count};
    FOR_EACH (entry, vector)
        tensor.items[tensor.count++] = (FlowTerm){*basis_flow(basis, entry->index), entry->weight};
    return tensor;
}
