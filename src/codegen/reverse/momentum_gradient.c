#include "codegen/reverse/momentum_gradient.h"

#include "codegen/reverse/adjoints.h"
#include "support/integers.h"

#include <math.h>
#include <string.h>

struct MomentumGradient {
    Code *code;
    const Plan *plan;
    const Squarer *squarer;
    Form form;
    int width, stage;
    Adjoints adjoints;
    CodeTerms terms; /* room for one item */
};

MomentumGradient *momentum_gradient_create(States *states, const Squarer *squarer, Form form) {
    const FormShape sums = form_shape(form);
    const MomentumGradient made = {states->code,
                                   states->plan,
                                   squarer,
                                   form,
                                   sums.count * (1 + sums.is_complex),
                                   .adjoints = adjoints_create(states)};
    return arena_copy(states->code->arena, &made, 1, sizeof made);
}

/* Twice a row of a block of the colour matrix, times the classes that interfere with `own`. */
static void add_weighted_row(MomentumGradient *g, Ref out, const Ref *rows, int own, size_t block,
                             int row, int column) {
    const ColourBlock *matrix = &g->plan->colour.blocks.items[block];
    const FormShape sums = form_shape(g->form);
    const int first = g->squarer->first_row[block], size = g->squarer->row_size;
    g->terms.count = 0;
    for (int other = 0; other < g->plan->class_count; other++)
        for (int k = 0; k < matrix->size && rows[other].buffer; k++) {
            const double weight = 2 * matrix->matrix[row * matrix->size + k] / g->squarer->unit;
            if (fabs(weight) > 1e-12 && plan_keeps_product(g->plan, own, other) &&
                !plan_product_vanishes(g->plan, own, other))
                APPEND(g->code->arena, g->terms,
                       (CodeTerm){code_number(g->code, weight),
                                  ref_plus(rows[other], (first + k) * size + column),
                                  .op = OP(TERM_MUL_RR + sums.is_complex, sums.count, 0)});
        }
    code_item(g->code,
              (CodeItem){ref_plus(out, (first + row) * size + column), WHEN_READY, .form = g->form},
              g->terms.items, g->terms.count);
}

/* The colour transform is its own transpose. */
static Ref weighted_rows(MomentumGradient *g, const Ref *rows, int own, IntArray columns) {
    const Ref out = code_buffer(g->code, g->code->buffer_sizes.items[rows[own].buffer]);
    for (size_t block = 0; block < g->plan->colour.blocks.count; block++)
        for (int row = 0; row < g->plan->colour.blocks.items[block].size; row++)
            FOR_EACH (column, columns)
                add_weighted_row(g, out, rows, own, block, row, *column);
    square_transform(g->squarer, out, columns, g->width);
    return out;
}

/* No operation conjugates, so each imaginary part is taken away twice. */
static Ref conjugated(MomentumGradient *g, Ref numbers) {
    enum { MOST_REALS = 4 };
    const int count = smaller(g->width, MOST_REALS);
    const Ref out = code_buffer(g->code, g->width);
    for (int first = 0; first < g->width; first += count) {
        CodeTerm terms[1 + MOST_REALS / 2] = {
            {.x = ref_plus(numbers, first), .op = OP(TERM_ADD_R, count, 0)}};
        for (int k = 1; k < count; k += 2)
            terms[1 + k / 2] =
                (CodeTerm){ref_plus(numbers, first + k),
                           code_constant(g->code, coefficient_of(-2), true, count, k),
                           .op = OP(TERM_MUL_RR, count, 0)};
        code_item(g->code,
                  (CodeItem){ref_plus(out, first), WHEN_READY, .form = form_with(count, false)},
                  terms, 1 + (size_t)count / 2);
    }
    return out;
}

static void seed_column(MomentumGradient *g, int amplitude, Ref numbers, size_t bank) {
    const InnerLegs inner = g->adjoints.states->inner;
    const FormShape sums = form_shape(g->form);
    LegStates states;
    memcpy(states.of, g->adjoints.states->state, sizeof states.of);
    Quantity seed = {sums.is_complex ? conjugated(g, numbers) : numbers, g->stage, SCALAR,
                     .is_complex = sums.is_complex};
    for (size_t k = 0; k < (size_t)sums.count; k++, seed.ref.offset += 1 + sums.is_complex) {
        for (int place = 0; place < inner.count; place++)
            states.of[inner.legs[place]] = (bank << inner.register_count | k) >> place & 1;
        adjoints_seed(&g->adjoints, amplitude, states, seed);
    }
}

/* The value A† C A changes by 2 Re (C A)† dA. */
void momentum_gradient_add(MomentumGradient *g, const Ref *rows, IntArray columns) {
    const int count = g->plan->colour.count;
    g->stage++;
    for (int own = 0; own < g->plan->class_count; own++) {
        if (!rows[own].buffer)
            continue;
        const Ref weighted = weighted_rows(g, rows, own, columns);
        for (int k = 0; k < count; k++)
            for (size_t bank = 0; bank < columns.count; bank++)
                seed_column(g, g->plan->amplitudes[own * count + k],
                            ref_plus(weighted, g->squarer->rows[k] + columns.items[bank]), bank);
    }
}

/* A boost of a leg along an axis, by the rapidity ε/E, adds ε to that component of its momentum and
 * keeps it on its shell. Its states are boosted with it. That turns them among themselves, which
 * changes neither a sum over all of them nor a massless particle's helicity. */
typedef struct {
    Summer *summer;
    Quantity momentum, inverse_energy;
    PendingSum slopes;  /* by the three rapidities, as a vector's space components */
    PendingSum spinors; /* twice their part of those */
} Boost;

static Quantity constant(Code *code, double value, Shape shape) {
    return (Quantity){code_constant(code, coefficient_of(value), true, components_of(shape), 0),
                      .shape = (uint8_t)shape};
}

static Quantity time_of(Quantity vector) {
    vector.shape = SCALAR;
    return vector;
}

static void boost_vector(Boost *b, Quantity adjoint, Quantity vector) {
    pending_add(b->summer, &b->slopes, MULTIPLY, time_of(adjoint), vector);
    pending_add(b->summer, &b->slopes, MULTIPLY, quantity_negated(time_of(vector)), adjoint);
}

/* A massless vector keeps the gauge ε⁰ = 0, which matters where widths break gauge invariance: it
 * only tilts towards its direction, by -εⁱ (k/k⁰ - (1, 0, 0, 0)). */
static void tilt_polarisation(Boost *b, Quantity adjoint, Quantity polarisation, bool is_initial) {
    PendingSum along = {0};
    pending_add(b->summer, &along, DOT, is_initial ? quantity_negated(adjoint) : adjoint,
                b->momentum);
    pending_add(b->summer, &b->slopes, MULTIPLY,
                pending_finish(b->summer, along, SCALAR, b->inverse_energy), polarisation);
    pending_add(b->summer, &b->slopes, MULTIPLY, time_of(adjoint), polarisation);
}

/* A spinor changes by ±σⁱ/2, for the right-handed and the left-handed half. */
static void boost_state(Boost *b, const Plan *plan, int leg, Quantity adjoint, Quantity state) {
    if (state.shape == LEFT)
        pending_add(b->summer, &b->spinors, BILINEAR, quantity_negated(adjoint), state);
    else if (state.shape == RIGHT)
        pending_add(b->summer, &b->spinors, BILINEAR, state, adjoint);
    else if (plan->legs[leg].mass == NO_PARAMETER)
        tilt_polarisation(b, adjoint, state, leg < plan->initial_count);
    else
        boost_vector(b, adjoint, state);
}

static Quantity slopes_of_leg(MomentumGradient *g, int leg, Quantity momentum_adjoint) {
    Adjoints *adjoints = &g->adjoints;
    const CodeSource source = {SOURCE_INVERSE_ENERGY, 1u << leg, NO_PARAMETER, NO_PARAMETER, {0}};
    Boost b = {&adjoints->summer, adjoints_momentum(adjoints, 1u << leg),
               .inverse_energy = {code_source(g->code, source, 1), .shape = SCALAR}};
    boost_vector(&b, momentum_adjoint, b.momentum);
    for (int node = 0; (size_t)node < g->plan->graph.nodes.count; node++) {
        const Leaf *leaf = &g->plan->graph.nodes.items[node].leaf;
        if (leaf->kind != NODE_EXTERNAL || leaf->legs != 1u << leg)
            continue;
        FOR_EACH (place, adjoints->of_nodes[node]) {
            const Adjoint *adjoint = adjoints->all.items[*place];
            boost_state(&b, g->plan, leg, adjoint->value,
                        adjoints_node(adjoints, node, adjoint->states));
        }
    }
    pending_add(b.summer, &b.slopes, MULTIPLY, constant(g->code, 0.5, SCALAR),
                pending_finish(b.summer, b.spinors, VECTOR, (Quantity){0}));
    return pending_finish(b.summer, b.slopes, VECTOR, b.inverse_energy);
}

/* With that of its square, since dk² = 2 k·dk. */
static Quantity adjoint_of_momentum(MomentumGradient *g, unsigned legs) {
    Adjoints *adjoints = &g->adjoints;
    Summer *summer = &adjoints->summer;
    if (adjoints->squares[legs].count) {
        const Quantity twice =
            pending_finish(summer, adjoints->squares[legs], SCALAR, constant(g->code, 2, SCALAR));
        pending_add(summer, &adjoints->momenta[legs], MULTIPLY, quantity_real_part(summer, twice),
                    adjoints_momentum(adjoints, legs));
    }
    return pending_finish(summer, adjoints->momenta[legs], VECTOR, (Quantity){0});
}

Ref *momentum_gradient_finish(MomentumGradient *g) {
    Summer *summer = &g->adjoints.summer;
    const int count = g->plan->leg_count;
    adjoints_propagate(&g->adjoints);
    PendingSum of_legs[MAX_LEGS] = {{0}};
    for (unsigned set = 1; set < 1u << count; set++) {
        const Quantity adjoint = adjoint_of_momentum(g, set);
        for (unsigned legs = set; legs; legs &= legs - 1)
            pending_add(summer, &of_legs[__builtin_ctz(legs)], ADD, adjoint, (Quantity){0});
    }
    Ref *results = NEW(g->code->arena, Ref, 4 * (size_t)count);
    for (int leg = 0; leg < count; leg++) {
        const Quantity slopes =
            slopes_of_leg(g, leg, pending_finish(summer, of_legs[leg], VECTOR, (Quantity){0}));
        for (int axis = 1; axis < 4 && slopes.ref.buffer; axis++)
            results[4 * leg + axis] = ref_plus(slopes.ref, axis * (1 + slopes.is_complex));
    }
    return results;
}
