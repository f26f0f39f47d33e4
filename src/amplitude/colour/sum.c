#include "amplitude/colour/sum.h"

#include "amplitude/colour/flow_name.h"
#include "amplitude/colour/product.h"
#include "diagrams/size.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Products, by their factors as relabelled. */
typedef struct {
    Index keys;
    ARRAY(double) values;
} Memo;

typedef struct {
    Arena *arena, *scratch;
    const ColourBasis *basis;
    const int *colours;
    int leg_count, count;
    LegKinds kinds;
    int label_count; /* past the last that the flows have */
    int involution_count;
    SparseEntry *involutions[MAX_INVOLUTIONS]; /* by element: its image, and a sign */
    SparseEntry *element_of_amplitude;
    Index shapes; /* of elements, relabelled */
    Memo of_flows, of_elements;
} ColourSumBuilder;

static ColourSumBuilder builder_for(Arena *arena, Arena *scratch, const ColourBasis *basis,
                                    const int *colours, int leg_count) {
    ColourSumBuilder builder = {arena,
                                scratch,
                                basis,
                                colours,
                                leg_count,
                                .count = (int)basis->elements.count,
                                .kinds = leg_kinds(colours, leg_count),
                                .label_count = leg_count};
    for (size_t f = 0; f < basis->flows.keys.count; f++)
        if (!flow_is_plain(basis_flow(basis, (int)f)))
            builder.label_count = LABEL_COUNT;
    return builder;
}

static Flow transform(const ColourSumBuilder *builder, const Flow *flow, const Relabelling *image) {
    return flow_relabelled(flow, image, false, builder->label_count);
}

static void move_leg(Relabelling *image, int leg, int to) {
    image->of[leg] = (uint8_t)to;
    image->of[leg + TWIN] = (uint8_t)(to + TWIN);
}

/* The element that `element` turns into, with a sign; the sign is 0 if there is none. */
static SparseEntry image_of(const ColourSumBuilder *builder, int element, const Relabelling *image,
                            bool reverse, double *weights) {
    const ColourBasis *basis = builder->basis;
    SparseVector source = basis->elements.items[element];
    SparseEntry found = {0, 0};
    FOR_EACH (entry, source) {
        Flow flow =
            flow_relabelled(basis_flow(basis, entry->index), image, reverse, builder->label_count);
        double weight = entry->weight * (flow_is_plain(&flow) ? 1 : flow_normalise(&flow));
        int at = index_find(&basis->flows, &flow, sizeof flow);
        if (at < 0)
            return (SparseEntry){0, 0};
        weights[at] = weight;
        if (basis->element_of_pivot.items[at] >= 0)
            found = (SparseEntry){basis->element_of_pivot.items[at], weight > 0 ? 1 : -1};
    }
    SparseVector target = basis->elements.items[found.index];
    bool equal = target.count == source.count;
    FOR_EACH (entry, target) {
        equal &= fabs(weights[entry->index] - found.weight * entry->weight) < 1e-10;
        weights[entry->index] = 0;
    }
    return equal ? found : (SparseEntry){0, 0};
}

static SparseEntry apply(const SparseEntry *involution, SparseEntry entry) {
    SparseEntry image = involution[entry.index];
    return (SparseEntry){image.index, image.weight * entry.weight};
}

/* Adopts the relabelling if it permutes the basis and commutes with those adopted before. */
static bool try_involution(ColourSumBuilder *builder, const Relabelling *image, bool reverse) {
    if (builder->involution_count == MAX_INVOLUTIONS)
        return false;
    SparseEntry *involution = NEW(builder->scratch, SparseEntry, builder->count);
    double *weights = NEW(builder->scratch, double, builder->basis->flows.keys.count);
    bool is_trivial = true;
    for (int element = 0; element < builder->count; element++) {
        involution[element] = image_of(builder, element, image, reverse, weights);
        if (involution[element].weight == 0)
            return false;
        is_trivial &= involution[element].index == element &&
                      involution[element].weight == involution[0].weight;
    }
    for (int k = 0; k < builder->involution_count; k++)
        for (int element = 0; element < builder->count; element++) {
            SparseEntry one = apply(builder->involutions[k], involution[element]);
            SparseEntry other = apply(involution, builder->involutions[k][element]);
            if (one.index != other.index || one.weight != other.weight)
                return false;
        }
    if (!is_trivial)
        builder->involutions[builder->involution_count++] = involution;
    return !is_trivial;
}

static void find_involutions(ColourSumBuilder *builder) {
    const int *colours = builder->colours;
    int legs = builder->leg_count;
    unsigned swapped = 0;
    for (int a = 0; a < legs; a++)
        for (int b = a + 1; b < legs; b++) {
            unsigned pair = 1u << a | 1u << b;
            if (colours[a] == 1 || colours[a] != colours[b] || (swapped & pair))
                continue;
            Relabelling image = relabelling_none();
            move_leg(&image, a, b);
            move_leg(&image, b, a);
            if (try_involution(builder, &image, false))
                swapped |= pair;
        }

    /* Reversal exchanges each triplet or sextet with its opposite, if all have one. */
    Relabelling image = relabelling_none();
    for (int a = 0; a < legs; a++) {
        if (colours[a] == 1 || colours[a] == 8 || image.of[a] != a)
            continue;
        int b = a + 1;
        while (b < legs && (colours[b] != -colours[a] || image.of[b] != b))
            b++;
        if (b == legs)
            return;
        move_leg(&image, a, b);
        move_leg(&image, b, a);
    }
    try_involution(builder, &image, true);
}

/* Member s of an orbit is the first, moved by the involutions that the bits of s select from those
 * that widen the orbit. Transform t is an eigenvector of every involution, and the eigenvalues
 * name its block. */
static void add_orbit(ColourSumBuilder *builder, ColourSum *sum, int element,
                      int *block_of_character) {
    Orbit orbit = {.first = sum->count, .size = 1};
    SparseEntry *members = builder->element_of_amplitude + orbit.first;
    members[0] = (SparseEntry){element, 1};
    sum->amplitude_of_element[element] = (SparseEntry){orbit.first, 1};
    SparseEntry moves[MAX_INVOLUTIONS] = {
        0}; /* the member that each involution makes of the first */
    for (int k = 0; k < builder->involution_count; k++) {
        SparseEntry image = builder->involutions[k][element];
        if (sum->amplitude_of_element[image.index].weight == 0) {
            for (int s = 0; s < orbit.size; s++) {
                SparseEntry member = members[orbit.size + s] =
                    apply(builder->involutions[k], members[s]);
                sum->amplitude_of_element[member.index] =
                    (SparseEntry){orbit.first + orbit.size + s, member.weight};
            }
            orbit.size *= 2;
        }
        moves[k] = apply(sum->amplitude_of_element, image);
    }

    for (int t = 0; t < orbit.size; t++) {
        int character = 0;
        for (int k = 0; k < builder->involution_count; k++)
            character |= (__builtin_parity((unsigned)((moves[k].index - orbit.first) & t)) ^
                          (moves[k].weight < 0))
                         << k;
        if (!block_of_character[character]) {
            APPEND(builder->arena, sum->blocks, (ColourBlock){0});
            block_of_character[character] = (int)sum->blocks.count;
        }
        orbit.block[t] = block_of_character[character] - 1;
        orbit.row[t] = sum->blocks.items[orbit.block[t]].size++;
    }
    sum->count += orbit.size;
    APPEND(builder->arena, sum->orbits, orbit);
}

/* Numbers the legs along the strings of `flow` that start at triplets, then along the rest.
 * Products depend only on the two flows as so relabelled, and few such patterns occur. */
static Relabelling number_along(const ColourSumBuilder *builder, const Flow *flow) {
    Relabelling image = relabelling_none();
    unsigned numbered = 0;
    int next = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int start = 0; start < builder->leg_count; start++)
            if (pass ? builder->colours[start] != 1 : builder->colours[start] == 3)
                for (int leg = start; leg < MAX_LEGS && !(numbered >> leg & 1);
                     leg = flow->next[leg]) {
                    move_leg(&image, leg, next++);
                    numbered |= 1u << leg;
                }
    return image;
}

/* The place of a product, which is NaN until it has been computed. It moves with the next call. */
static double *recall(ColourSumBuilder *builder, Memo *memo, const void *key, size_t size) {
    bool is_new;
    int at = index_insert(builder->scratch, &memo->keys, key, size, &is_new);
    if (is_new)
        APPEND(builder->scratch, memo->values, NAN);
    return &memo->values.items[at];
}

static double flow_product(ColourSumBuilder *builder, const Flow *flow, const Flow *other) {
    const Relabelling image = number_along(builder, flow);
    const Flow pair[] = {transform(builder, flow, &image), transform(builder, other, &image)};
    const size_t size = (size_t)builder->label_count;
    uint8_t key[sizeof pair];
    memcpy(key, &pair[0], size);
    memcpy(key + size, &pair[1], size);
    double *product = recall(builder, &builder->of_flows, key, 2 * size);
    if (isnan(*product))
        *product = colour_product(flow, other, builder->kinds);
    return *product;
}

/* products[f] = <element | f>, for every flow f. Elements too are mostly each other, relabelled. */
static void element_products(ColourSumBuilder *builder, int element, double *products) {
    const ColourBasis *basis = builder->basis;
    ColourTensor tensor = basis_element(builder->scratch, basis, element);
    ColourTensor shape = basis_element(builder->scratch, basis, element);
    colour_sort(shape);
    const Relabelling image = number_along(builder, &shape.items->flow);
    FOR_EACH (term, shape)
        term->flow = transform(builder, &term->flow, &image);
    colour_sort(shape);
    struct {
        int shape;
        Flow flow;
    } key = {.shape = index_insert(builder->scratch, &builder->shapes, shape.items,
                                   shape.count * sizeof *shape.items, NULL)};

    for (size_t f = 0; f < basis->flows.keys.count; f++) {
        key.flow = transform(builder, basis_flow(basis, (int)f), &image);
        double *product = recall(builder, &builder->of_elements, &key,
                                 sizeof key.shape + (size_t)builder->label_count);
        if (isnan(*product)) {
            *product = 0;
            FOR_EACH (term, tensor)
                *product +=
                    term->weight * flow_product(builder, &term->flow, basis_flow(basis, (int)f));
        }
        products[f] = *product;
    }
}

void hadamard_transform(double *values, int size) {
    for (int step = 1; step < size; step *= 2)
        for (int k = 0; k < size; k++)
            if (!(k & step)) {
                double a = values[k], b = values[k + step];
                values[k] = a + b;
                values[k + step] = a - b;
            }
}

/* By symmetry, an orbit's rows follow from the products of its first member alone. */
static void fill_rows(ColourSumBuilder *builder, ColourSum *sum, const Orbit *orbit,
                      double *products) {
    const ColourBasis *basis = builder->basis;
    element_products(builder, builder->element_of_amplitude[orbit->first].index, products);

    FOR_EACH (other, sum->orbits) {
        double values[1 << MAX_INVOLUTIONS] = {0};
        for (int s = 0; s < other->size; s++) {
            SparseEntry member = builder->element_of_amplitude[other->first + s];
            FOR_EACH (entry, basis->elements.items[member.index])
                values[s] += member.weight * entry->weight * products[entry->index];
        }
        hadamard_transform(values, other->size);
        for (int t = 0; t < orbit->size; t++)
            for (int u = 0; u < other->size; u++)
                if (orbit->block[t] == other->block[u]) {
                    ColourBlock *block = &sum->blocks.items[orbit->block[t]];
                    block->matrix[orbit->row[t] * block->size + other->row[u]] =
                        values[u] / other->size;
                }
    }
}

typedef struct {
    Flow flow;
    FlowName name;
    SparseVector amplitude;
} FlowAmplitude;

static int compare_flows(const void *a, const void *b) {
    const FlowAmplitude *x = a, *y = b;
    int order = strcmp(x->name.text, y->name.text);
    return order ? order : flow_compare(&x->flow, &y->flow);
}

static void list_flows(ColourSumBuilder *builder, ColourSum *sum) {
    size_t count = builder->basis->flows.keys.count;
    FlowAmplitude *flows = NEW(builder->scratch, FlowAmplitude, count);
    for (int element = 0; element < builder->count; element++)
        FOR_EACH (entry, builder->basis->elements.items[element]) {
            flows[entry->index].flow = *basis_flow(builder->basis, entry->index);
            APPEND(builder->arena, flows[entry->index].amplitude,
                   apply(sum->amplitude_of_element, (SparseEntry){element, entry->weight}));
        }
    for (size_t f = 0; f < count; f++)
        flows[f].name = flow_name(flows[f].flow);
    qsort(flows, count, sizeof *flows, compare_flows);
    sum->flow_count = (int)count;
    sum->flows = NEW(builder->arena, Flow, count);
    sum->flow_amplitudes = NEW(builder->arena, SparseVector, count);
    for (size_t f = 0; f < count; f++) {
        sum->flows[f] = flows[f].flow;
        sum->has_epsilons |= flow_epsilon_count(&flows[f].flow) > 0;
        sum->flow_amplitudes[f] = flows[f].amplitude;
    }
}

/* Up to this size, the transform would cost more than the blocks save. */
enum { LARGEST_PLAIN_BASIS = 6 };

ColourSum colour_sum_build(Arena *arena, Arena *scratch, const ColourBasis *basis,
                           const int *colours, int leg_count) {
    ColourSumBuilder builder = builder_for(arena, scratch, basis, colours, leg_count);
    builder.element_of_amplitude = NEW(scratch, SparseEntry, basis->elements.count);
    /* The legs do not tell how many epsilons there are, so size_check() may have let this pass. */
    if (builder.label_count == LABEL_COUNT && basis->flows.keys.count > MAX_FLOWS)
        fail(AMPLANE_ERROR_LIMIT, "the process has %zu colour flows; the limit is %d",
             basis->flows.keys.count, MAX_FLOWS);
    if (builder.count > LARGEST_PLAIN_BASIS)
        find_involutions(&builder);

    ColourSum sum = {.amplitude_of_element = NEW(arena, SparseEntry, builder.count)};
    int block_of_character[1 << MAX_INVOLUTIONS] = {0};
    for (int element = 0; element < builder.count; element++)
        if (sum.amplitude_of_element[element].weight == 0)
            add_orbit(&builder, &sum, element, block_of_character);

    FOR_EACH (block, sum.blocks)
        block->matrix = NEW(arena, double, (size_t)block->size *(size_t)block->size);
    double *products = NEW(scratch, double, basis->flows.keys.count);
    FOR_EACH (orbit, sum.orbits)
        fill_rows(&builder, &sum, orbit, products);
    list_flows(&builder, &sum);
    return sum;
}

/* The tensors that the amplitudes multiply. */
static ColourTensor *amplitude_tensors(Arena *arena, const ColourSum *sum) {
    ColourTensor *tensors = NEW(arena, ColourTensor, sum->count);
    for (int flow = 0; flow < sum->flow_count; flow++)
        FOR_EACH (entry, sum->flow_amplitudes[flow])
            APPEND(arena, tensors[entry->index], (FlowTerm){sum->flows[flow], entry->weight});
    return tensors;
}

double *colour_correlators(Arena *arena, const ColourSum *sum, const int *colours, int leg_count,
                           LegPairs pairs) {
    size_t count = (size_t)sum->count, rows = pairs.count * count;
    if (pairs.count && count > MOST_CORRELATED_AMPLITUDES)
        fail(AMPLANE_ERROR_LIMIT,
             "colour correlations are limited to %d colour amplitudes, and this process has %zu",
             MOST_CORRELATED_AMPLITUDES, count);
    if (!rows)
        return NULL;
    /* Not a basis, but a list of the tensors over all the flows that the exchanges reach. */
    ColourBasis list = {0};
    ColourTensor *tensors = amplitude_tensors(arena, sum);
    SparseVector *images = NEW(arena, SparseVector, rows);
    for (size_t k = 0; k < count; k++)
        APPEND(arena, list.elements, basis_include(arena, &list, tensors[k]));
    for (size_t row = 0; row < rows; row++) {
        LegPair pair = pairs.items[row / count];
        images[row] = basis_include(arena, &list,
                                    colour_exchange(arena, tensors[row % count], pair.i, pair.j));
    }

    ColourSumBuilder builder = builder_for(arena, arena, &list, colours, leg_count);
    double *matrices = NEW(arena, double, rows *count);
    double *products = NEW(arena, double, list.flows.keys.count);
    for (size_t k = 0; k < count; k++) {
        element_products(&builder, (int)k, products);
        for (size_t row = 0; row < rows; row++)
            FOR_EACH (entry, images[row])
                matrices[row * count + k] += entry->weight * products[entry->index];
    }
    return matrices;
}
