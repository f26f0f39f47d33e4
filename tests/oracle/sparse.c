#include "sparse.h"

#include <stdlib.h>
#include <string.h>

Arena oracle_memory;

void sparse_set(Sparse *tensor, Element element) {
    if (element.value != 0)
        APPEND(&oracle_memory, tensor->elements, element);
}

Sparse sparse_number(Complex value) {
    Sparse number = {0};
    sparse_set(&number, (Element){{0}, value});
    return number;
}

Sparse sparse_unit(Label i, Label j, int size) {
    Sparse unit = {.rank = 2, .labels = {i, j}};
    for (int k = 0; k < size; k++)
        sparse_set(&unit, (Element){{k, k}, 1});
    return unit;
}

static int compare_places(const void *a, const void *b) {
    return memcmp(a, b, MOST_INDICES);
}

/* The terms of the product or sum that is being made. */
static ARRAY(Element) terms;

static void add_term(Element term) {
    static Arena memory;
    APPEND(&memory, terms, term);
}

/* A tensor with these labels, whose elements are the sums of the terms at each place. */
static Sparse collected(Sparse tensor) {
    if (terms.count)
        qsort(terms.items, terms.count, sizeof(Element), compare_places);
    size_t count = 0;
    for (size_t k = 0; k < terms.count;) {
        Element sum = terms.items[k++];
        while (k < terms.count && compare_places(&sum, &terms.items[k]) == 0)
            sum.value += terms.items[k++].value;
        if (sum.value != 0)
            terms.items[count++] = sum;
    }
    terms.count = 0;
    tensor.elements.items = COPY(&oracle_memory, terms.items, count);
    tensor.elements.count = tensor.elements.capacity = count;
    return tensor;
}

/* Where the label stands, other than at `except`, or -1. */
static int find_label(const Label *labels, int count, Label label, int except) {
    for (int k = 0; k < count; k++)
        if (k != except && labels[k].kind == label.kind && labels[k].number == label.number)
            return k;
    return -1;
}

Sparse sparse_product(Sparse a, Sparse b) {
    Label labels[2 * MOST_INDICES];
    memcpy(labels, a.labels, sizeof a.labels);
    memcpy(labels + a.rank, b.labels, sizeof b.labels);
    int kept[MOST_INDICES], summed[MOST_INDICES][2], summed_count = 0;
    Sparse product = {0};
    for (int k = 0; k < a.rank + b.rank; k++) {
        int partner = find_label(labels, a.rank + b.rank, labels[k], k);
        if (partner > k) {
            summed[summed_count][0] = k;
            summed[summed_count++][1] = partner;
        } else if (partner < 0) {
            if (product.rank == MOST_INDICES)
                abort();
            kept[product.rank] = k;
            product.labels[product.rank++] = labels[k];
        }
    }

    uint8_t at[2 * MOST_INDICES];
    FOR_EACH (x, a.elements) {
        memcpy(at, x->at, MOST_INDICES);
        FOR_EACH (y, b.elements) {
            memcpy(at + a.rank, y->at, MOST_INDICES);
            int weight = 1;
            for (int k = 0; k < summed_count && weight; k++)
                if (at[summed[k][0]] != at[summed[k][1]])
                    weight = 0;
                else if (labels[summed[k][0]].kind == VECTOR && at[summed[k][0]] != 0)
                    weight = -weight;
            if (!weight)
                continue;
            Element element = {{0}, x->value * y->value * weight};
            for (int k = 0; k < product.rank; k++)
                element.at[k] = at[kept[k]];
            add_term(element);
        }
    }
    return collected(product);
}

Sparse sparse_sum(Sparse a, Complex factor, Sparse b) {
    Sparse sum = a.elements.count ? a : b;
    FOR_EACH (x, a.elements)
        add_term(*x);
    int places[MOST_INDICES];
    for (int k = 0; k < b.rank; k++)
        if ((places[k] = find_label(sum.labels, sum.rank, b.labels[k], -1)) < 0)
            abort();
    FOR_EACH (y, b.elements) {
        Element element = {{0}, factor * y->value};
        for (int k = 0; k < b.rank; k++)
            element.at[places[k]] = y->at[k];
        add_term(element);
    }
    return collected(sum);
}

Sparse sparse_renamed(Sparse tensor, int from, int to) {
    for (Label *label = tensor.labels; label < tensor.labels + tensor.rank; label++)
        if (label->kind < LEG_STATE && label->number % 1000 == from)
            label->number += to - from;
    return tensor;
}
