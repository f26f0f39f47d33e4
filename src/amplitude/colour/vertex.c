#include "amplitude/colour/vertex.h"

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

static int conjugate(int colour) {
    return colour == 1 || colour == 8 ? colour : -colour;
}

static int label_of(Labelling *labelling, int index, int colour) {
    if (index > 0) {
        if (labelling->colours[index - 1] != colour)
            refuse(labelling);
        return index - 1 == labelling->open ? OPEN_LABEL : SLOT_LABELS + index - 1;
    }
    for (int k = 0; k < labelling->dummy_count; k++)
        if (labelling->dummies[k] == index) {
            if (colour != conjugate(labelling->dummy_colours[k]))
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
        if (symbol->kind == SYMBOL_F)
            *phase *= -I;
    }
    for (int k = 0; k < labelling.dummy_count; k++)
        product = colour_contract(arena, product, 2 * k, 2 * k + 1, labelling.dummy_colours[k]);
    return product;
}
