#include "amplitude/colour.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where a current's open index waits while it is attached. */
enum { SPARE_LABEL = LABEL_COUNT - 1 };
_Static_assert(SLOT_LABELS + MAX_VERTEX_LEGS <= SPARE_LABEL, "too few labels");

int flow_compare(const Flow *a, const Flow *b) {
    return memcmp(a, b, sizeof *a);
}

static int compare_terms(const void *a, const void *b) {
    return flow_compare(&((const FlowTerm *)a)->flow, &((const FlowTerm *)b)->flow);
}

static Flow empty_flow(void) {
    Flow flow;
    memset(&flow, NO_LINK, sizeof flow);
    return flow;
}

/* The string through the labels; repeat the first at the end for a trace. */
static FlowTerm string_of(double weight, const int *labels, int count) {
    FlowTerm term = {empty_flow(), weight};
    for (int k = 0; k + 1 < count; k++)
        term.flow.next[labels[k]] = (uint8_t)labels[k + 1];
    return term;
}

static ColourTensor tensor_of(Arena *arena, const FlowTerm *terms, size_t count) {
    return (ColourTensor){arena_copy(arena, terms, count, sizeof *terms), count, count};
}

void colour_sort(ColourTensor tensor) {
    if (tensor.count > 1)
        qsort(tensor.items, tensor.count, sizeof *tensor.items, compare_terms);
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

/* Leads the line that ends at `end` on into the one that starts at `start`. Returns the factor for
 * a loop that this closes. */
static double splice(Flow *flow, int end, int start) {
    uint8_t *into = memchr(flow->next, end, sizeof flow->next);
    uint8_t onward = flow->next[start];
    bool closes = into == &flow->next[start];
    *into = onward;
    flow->next[start] = NO_LINK;
    return closes ? COLOURS : 1;
}

static void add_unless_traceless(Arena *arena, ColourTensor *sum, FlowTerm term) {
    for (int label = 0; label < LABEL_COUNT; label++)
        if (term.flow.next[label] == label)
            return;
    APPEND(arena, *sum, term);
}

/* Adds `term`, summed over its indices x, in representation `colour`, and y. For octets that is
 * T^a_ij T^a_kl = (δ_il δ_kj - δ_ij δ_kl / N) / 2. */
static void add_contracted(Arena *arena, ColourTensor *sum, FlowTerm term, int x, int y,
                           int colour) {
    if (colour == 8) {
        FlowTerm singlet = term;
        singlet.weight *= -0.5 / COLOURS * splice(&singlet.flow, x, x);
        singlet.weight *= splice(&singlet.flow, y, y);
        add_unless_traceless(arena, sum, singlet);
        term.weight *= 0.5 * splice(&term.flow, x, y);
        term.weight *= splice(&term.flow, y, x);
    } else if (colour != 1) {
        term.weight *= colour == 3 ? splice(&term.flow, y, x) : splice(&term.flow, x, y);
    }
    add_unless_traceless(arena, sum, term);
}

/* For flows with no label in common. */
static FlowTerm multiply(FlowTerm a, const FlowTerm *b) {
    for (int label = 0; label < LABEL_COUNT; label++)
        a.flow.next[label] &= b->flow.next[label];
    a.weight *= b->weight;
    return a;
}

static FlowTerm relabel(FlowTerm term, int from, int to) {
    uint8_t *into = memchr(term.flow.next, from, sizeof term.flow.next);
    if (into)
        *into = (uint8_t)to;
    term.flow.next[to] = term.flow.next[from];
    term.flow.next[from] = NO_LINK;
    return term;
}

static FlowTerm delta(int x, int y, int colour_of_x) {
    switch (colour_of_x) {
    case 8: return string_of(2, (int[]){x, y, x}, 3);
    case 3: return string_of(1, (int[]){x, y}, 2);
    case -3: return string_of(1, (int[]){y, x}, 2);
    default: return (FlowTerm){empty_flow(), 1};
    }
}

ColourTensor colour_of_leg(Arena *arena, int leg, int colour) {
    FlowTerm term = delta(leg, OPEN_LABEL, colour);
    return tensor_of(arena, &term, 1);
}

ColourTensor colour_attach(Arena *arena, ColourTensor tensor, int label, int colour,
                           ColourTensor current) {
    ColourTensor sum = {0};
    FOR_EACH (b, current) {
        FlowTerm moved = relabel(*b, OPEN_LABEL, SPARE_LABEL);
        FOR_EACH (a, tensor)
            add_contracted(arena, &sum, multiply(*a, &moved), label, SPARE_LABEL, colour);
    }
    return collect(sum);
}

/* Puts the generator `label` on the line that leaves a leg, or with a minus sign on the one that
 * reaches it. Returns false if there is no such line. */
static bool emit(FlowTerm *term, int leg, bool leaves, int label) {
    uint8_t *link = leaves ? &term->flow.next[leg] : memchr(term->flow.next, leg, LABEL_COUNT);
    if (!link || *link == NO_LINK)
        return false;
    term->flow.next[label] = *link;
    *link = (uint8_t)label;
    term->weight *= leaves ? 1 : -1;
    return true;
}

ColourTensor colour_exchange(Arena *arena, ColourTensor tensor, int i, int j) {
    ColourTensor sum = {0};
    FOR_EACH (given, tensor)
        for (int sides = 0; sides < 4; sides++) {
            FlowTerm term = *given;
            if (emit(&term, i, sides & 1, OPEN_LABEL) && emit(&term, j, sides & 2, SPARE_LABEL))
                add_contracted(arena, &sum, term, OPEN_LABEL, SPARE_LABEL, 8);
        }
    return collect(sum);
}

/* A vertex's summed indices borrow the legs' labels, two each. */
typedef struct {
    const char *name;
    const int *colours;
    int open;
    int dummy_count, dummies[MAX_LEGS / 2], dummy_colours[MAX_LEGS / 2];
} Labelling;

static _Noreturn void refuse(const Labelling *labelling) {
    fail(AMPLANE_ERROR_UNSUPPORTED,
         "the colour structure %s does not fit the colours of its vertex's particles",
         labelling->name);
}

static int label_of(Labelling *labelling, int index, int colour) {
    if (index > 0) {
        if (labelling->colours[index - 1] != colour)
            refuse(labelling);
        return index - 1 == labelling->open ? OPEN_LABEL : SLOT_LABELS + index - 1;
    }
    for (int k = 0; k < labelling->dummy_count; k++)
        if (labelling->dummies[k] == index) {
            if (colour != (labelling->dummy_colours[k] == 8 ? 8 : -labelling->dummy_colours[k]))
                refuse(labelling);
            return 2 * k + 1;
        }
    if (labelling->dummy_count == COUNT_OF(labelling->dummies))
        fail(AMPLANE_ERROR_LIMIT, "the colour structure %s sums over more than %d indices",
             labelling->name, labelling->dummy_count);
    labelling->dummies[labelling->dummy_count] = index;
    labelling->dummy_colours[labelling->dummy_count] = colour;
    return 2 * labelling->dummy_count++;
}

/* f = -2i (tr abc - tr acb), with the -i left to the caller; d = 2 (tr abc + tr acb). */
static ColourTensor tensor_of_symbol(Arena *arena, Labelling *labelling, Symbol symbol) {
    const int *index = symbol.index;
    if (symbol.kind == SYMBOL_DELTA) {
        int colour = index[0] > 0 ? labelling->colours[index[0] - 1] : 0;
        if (!colour && index[1] > 0)
            colour = abs(labelling->colours[index[1] - 1]) == 3 ? -labelling->colours[index[1] - 1]
                                                                : labelling->colours[index[1] - 1];
        if (!colour)
            colour = 3;
        int x = label_of(labelling, index[0], colour);
        int y = label_of(labelling, index[1], abs(colour) == 3 ? -colour : colour);
        FlowTerm term = delta(x, y, colour);
        return tensor_of(arena, &term, 1);
    }
    int a = label_of(labelling, index[0], 8);
    int b = label_of(labelling, index[1], symbol.kind == SYMBOL_T ? 3 : 8);
    int c = label_of(labelling, index[2], symbol.kind == SYMBOL_T ? -3 : 8);
    if (symbol.kind == SYMBOL_T) {
        FlowTerm term = string_of(1, (int[]){b, a, c}, 3);
        return tensor_of(arena, &term, 1);
    }
    FlowTerm traces[] = {string_of(2, (int[]){a, b, c, a}, 4),
                         string_of(symbol.kind == SYMBOL_F ? -2 : 2, (int[]){a, c, b, a}, 4)};
    return tensor_of(arena, traces, 2);
}

ColourTensor colour_of_vertex(Arena *arena, const Monomial *monomial, const char *name,
                              const int *colours, int open, double complex *phase) {
    Labelling labelling = {.name = name, .colours = colours, .open = open};
    ColourTensor product = colour_of_leg(arena, 0, 1);
    *phase = monomial->coefficient;
    FOR_EACH (symbol, monomial->symbols) {
        ColourTensor factor = tensor_of_symbol(arena, &labelling, *symbol), next = {0};
        FOR_EACH (a, product)
            FOR_EACH (b, factor)
                APPEND(arena, next, multiply(*a, b));
        product = next;
        if (symbol->kind == SYMBOL_F)
            *phase *= -I;
    }
    for (int k = 0; k < labelling.dummy_count; k++) {
        ColourTensor next = {0};
        FOR_EACH (term, product)
            add_contracted(arena, &next, *term, 2 * k, 2 * k + 1, labelling.dummy_colours[k]);
        product = collect(next);
    }
    return collect(product);
}

/* Takes a generator out of its string, leaving the unit matrix. */
static double remove_generator(Flow *flow, int label) {
    return splice(flow, label, label);
}

double colour_product(const Flow *a, const Flow *b, unsigned octets) {
    if (octets) {
        int leg = __builtin_ctz(octets);
        Flow a_without = *a, b_without = *b;
        double loops = remove_generator(&a_without, leg) * remove_generator(&b_without, leg);
        octets &= octets - 1;
        return 0.5 * (colour_product(a, b, octets) -
                      loops / COLOURS * colour_product(&a_without, &b_without, octets));
    }
    /* With U(N) gluons, each loop that runs along a and back along b gives N. */
    uint8_t back[MAX_LEGS] = {0};
    unsigned left = 0;
    for (int leg = 0; leg < MAX_LEGS; leg++)
        if (b->next[leg] != NO_LINK) {
            back[b->next[leg]] = (uint8_t)leg;
            left |= 1u << leg;
        }
    double product = 1;
    for (; left; product *= COLOURS)
        for (int leg = __builtin_ctz(left); left >> leg & 1; leg = back[a->next[leg]])
            left &= ~(1u << leg);
    return product;
}
