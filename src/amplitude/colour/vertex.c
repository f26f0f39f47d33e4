#include "amplitude/colour/vertex.h"

/* A summed index borrows a leg's label for each of its two places, until it is contracted. */
typedef struct {
    int index, colour; /* the index is 0 where the label is free */
} Borrower;

typedef struct {
    const char *name;
    const int *colours;
    int open;
    Borrower borrowers[MAX_LEGS];
} Labelling;

static _Noreturn void refuse(const Labelling *labelling) {
    fail(AMPLANE_ERROR_UNSUPPORTED,
         "the colour structure %s does not fit the colours of its vertex's particles",
         labelling->name);
}

static int conjugate(int colour) {
    return colour == 1 || colour == 8 ? colour : -colour;
}

static int label_of(Labelling *labelling, int index, int colour) {
    if (index > 0) {
        if (labelling->colours[index - 1] != colour)
            refuse(labelling);
        return index - 1 == labelling->open ? OPEN_LABEL : SLOT_LABELS + index - 1;
    }
    for (int label = 0; label < MAX_LEGS; label++)
        if (labelling->borrowers[label].index == 0) {
            labelling->borrowers[label] = (Borrower){index, colour};
            return label;
        }
    fail(AMPLANE_ERROR_LIMIT,
         "the colour structure %s has more than %d summed indices open at once", labelling->name,
         MAX_LEGS);
}

/* Sums over the indices that have both of their places. */
static ColourTensor contract_pairs(Arena *arena, Labelling *labelling, ColourTensor tensor) {
    Borrower *borrowers = labelling->borrowers;
    for (int x = 0; x < MAX_LEGS; x++)
        for (int y = x + 1; y < MAX_LEGS && borrowers[x].index; y++)
            if (borrowers[y].index == borrowers[x].index) {
                tensor = colour_contract(arena, tensor, x, y, borrowers[x].colour);
                borrowers[x].index = borrowers[y].index = 0;
            }
    return tensor;
}

/* The representations of each symbol's indices. */
static const int index_colours[][3] = {
    [SYMBOL_T] = {8, 3, -3},
    [SYMBOL_F] = {8, 8, 8},
    [SYMBOL_D] = {8, 8, 8},
    [SYMBOL_T6] = {8, 6, -6},
    [SYMBOL_K6] = {6, -3, -3},
    [SYMBOL_K6_BAR] = {-6, 3, 3},
    [SYMBOL_COLOUR_EPSILON] = {3, 3, 3},
    [SYMBOL_COLOUR_EPSILON_BAR] = {-3, -3, -3},
};

static void add_links(Arena *arena, ColourTensor *tensor, double weight, const int (*links)[2],
                      size_t count) {
    FlowTerm term = {flow_empty(), weight};
    for (size_t k = 0; k < count; k++)
        term.flow.next[links[k][0]] = (uint8_t)links[k][1];
    APPEND(arena, *tensor, term);
}

/* Adds the flow with these links, each {from, to}. */
#define ADD(weight, ...)                                                                           \
    add_links(arena, &tensor, weight, (const int[][2]){__VA_ARGS__},                               \
              sizeof(const int[][2]){__VA_ARGS__} / sizeof(int[2]))

/* f = -2i (tr abc - tr acb), with the -i left to the caller; d = 2 (tr abc + tr acb). T6 is T on
 * either of the sextet's lines. */
static ColourTensor tensor_of_symbol(Arena *arena, Labelling *labelling, Symbol symbol) {
    ColourTensor tensor = {0};
    if (symbol.kind == SYMBOL_DELTA) {
        int colour = labelling->colours[symbol.index[0] - 1];
        int x = label_of(labelling, symbol.index[0], colour);
        int y = label_of(labelling, symbol.index[1], conjugate(colour));
        APPEND(arena, tensor, colour_delta(x, y, colour));
        return tensor;
    }
    const int a = label_of(labelling, symbol.index[0], index_colours[symbol.kind][0]);
    const int b = label_of(labelling, symbol.index[1], index_colours[symbol.kind][1]);
    const int c = label_of(labelling, symbol.index[2], index_colours[symbol.kind][2]);
    const int e = EPSILON_LABELS;
    switch (symbol.kind) {
    case SYMBOL_T: ADD(1, {b, a}, {a, c}); break;
    case SYMBOL_T6: ADD(2, {b, a}, {a, c}, {b + TWIN, c + TWIN}); break;
    case SYMBOL_K6: ADD(1, {a, b}, {a + TWIN, c}); break;
    case SYMBOL_K6_BAR: ADD(1, {b, a}, {c, a + TWIN}); break;
    case SYMBOL_COLOUR_EPSILON: ADD(1, {a, e}, {b, e + 1}, {c, e + 2}); break;
    case SYMBOL_COLOUR_EPSILON_BAR: ADD(1, {e, a}, {e + 1, b}, {e + 2, c}); break;
    default:
        ADD(2, {a, b}, {b, c}, {c, a});
        ADD(symbol.kind == SYMBOL_F ? -2 : 2, {a, c}, {c, b}, {b, a});
    }
    return tensor;
}

ColourTensor colour_of_vertex(Arena *arena, const Monomial *monomial, const char *name,
                              const int *colours, int open, double complex *phase) {
    Labelling labelling = {.name = name, .colours = colours, .open = open};
    ColourTensor product = colour_of_leg(arena, 0, 1);
    *phase = monomial->coefficient;
    FOR_EACH (symbol, monomial->symbols) {
        product = colour_times(arena, product, tensor_of_symbol(arena, &labelling, *symbol));
        product = contract_pairs(arena, &labelling, product);
        if (symbol->kind == SYMBOL_F)
            *phase *= -I;
    }
    return product;
}
