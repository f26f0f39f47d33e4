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

/* Adds up the elements that are at one place. */
static Sparse collected(Sparse tensor) {
    Element *elements = tensor.elements.items;
    size_t count = tensor.elements.count;
    if (count)
        qsort(elements, count, sizeof *elements, compare_places);
    tensor.elements.count = 0;
    for (size_t k = 0; k < count;) {
        Element sum = elements[k++];
        while (k < count && compare_places(&sum, &elements[k]) == 0)
            sum.value += elements[k++].value;
        sparse_set(&tensor, sum);
    }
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
            sparse_set(&product, element);
        }
    }
    return collected(product);
}

Sparse sparse_sum(Sparse a, Complex factor, Sparse b) {
    Sparse sum = a.elements.count ? a : b;
    sum.elements = (__typeof__(sum.elements)){0};
    FOR_EACH (x, a.elements)
        sparse_set(&sum, *x);
    int places[MOST_INDICES];
    for (int k = 0; k < b.rank; k++)
        if ((places[k] = find_label(sum.labels, sum.rank, b.labels[k], -1)) < 0)
            abort();
    FOR_EACH (y, b.elements) {
        Element element = {{0}, factor * y->value};
        for (int k = 0; k < b.rank; k++)
            element.at[places[k]] = y->at[k];
        sparse_set(&sum, element);
    }
    return collected(sum);
}

Sparse sparse_renamed(Sparse tensor, int from, int to) {
    for (Label *label = tensor.labels; label < tensor.labels + tensor.rank; label++)
        if (label->kind < LEG_STATE && label->number == from)
            label->number = to;
    return tensor;
}
