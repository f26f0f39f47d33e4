#include "amplitude/contract.h"

typedef struct {
    Graph *graph;
    const Attachment *at;
    Invariant invariant;
    unsigned chains_done;
} Contraction;

/* A term that is not yet a node, so that it can still join the caller's sum. */
typedef struct {
    Operation operation;
    Value x, y;
} Pending;

int merging_sign(unsigned first, unsigned second) {
    int sign = 1;
    for (; second; second &= second - 1)
        sign = __builtin_parity(first >> __builtin_ctz(second)) ? -sign : sign;
    return sign;
}

bool field_sum_is_empty(const FieldSum *sum) {
    bool is_empty = sum->parts[0].count + sum->parts[1].count == 0;
    for (int row = 0; sum->rows && row < 4; row++)
        is_empty &= field_sum_is_empty(&sum->rows[row]);
    return is_empty;
}

void field_sum_add(Graph *graph, FieldSum *sum, const FieldSum *terms, Coefficient factor) {
    for (int part = 0; part < 2; part++)
        sum_add_scaled(graph, &sum->parts[part], terms->parts[part], factor);
    if (terms->rows && !sum->rows)
        sum->rows = NEW(graph->scratch, FieldSum, 4);
    for (int row = 0; terms->rows && row < 4; row++)
        field_sum_add(graph, &sum->rows[row], &terms->rows[row], factor);
}

Field field_of_parts(Graph *graph, FieldSum sum, int scale) {
    Field field = {0};
    for (int part = 0; part < 2; part++)
        field.parts[part] = graph_sum(graph, sum.parts[part], scale);
    return field;
}

static Value negated(Value value, bool negate) {
    value.coefficient.number *= negate ? -1 : 1;
    return value;
}

static Value finish(Graph *graph, Pending pending) {
    return pending.operation == ADD ? pending.x
                                    : graph_apply(graph, pending.operation, pending.x, pending.y);
}

static bool is_open(const Contraction *c, LorentzOperand operand) {
    return operand.kind == OPERAND_SLOT && operand.index == c->at->open;
}

static bool row_is_left(const Chain *chain) {
    return chain->column_is_left ^ (chain->slash_count & 1);
}

static Value spinor_of(const Contraction *c, LorentzOperand end, bool left) {
    return end.kind == OPERAND_UNIT ? graph_unit(c->graph, left ? LEFT : RIGHT, end.index)
                                    : c->at->fields[end.index].parts[!left];
}

static Pending open_chain(Contraction *c, int number, int position);

Value attached_vector(Graph *graph, const Attachment *at, LorentzOperand operand) {
    switch (operand.kind) {
    case OPERAND_SLOT: return at->fields[operand.index].parts[0];
    case OPERAND_INDEX: return at->indices[operand.index];
    case OPERAND_MOMENTUM:
        return negated(graph_momentum(graph, at->legs[operand.index]), operand.index != at->open);
    default: return graph_unit(graph, VECTOR, operand.index);
    }
}

static Value vector_of(Contraction *c, LorentzOperand operand) {
    if (operand.kind != OPERAND_LINK)
        return attached_vector(c->graph, c->at, operand);
    for (int number = 0; number < c->invariant.chain_count; number++) {
        const Chain *chain = &c->invariant.chains[number];
        for (int k = 0; k < chain->slash_count && !(c->chains_done >> number & 1); k++)
            if (chain->slashes[k].kind == OPERAND_LINK && chain->slashes[k].index == operand.index)
                return finish(c->graph, open_chain(c, number, k));
    }
    fail(AMPLANE_ERROR_INPUT, "a Lorentz structure has an index that is summed with nothing");
}

/* The chain's matrices from `first` on, acting on its column. */
static Pending column_side(Contraction *c, const Chain *chain, int first) {
    if (first == chain->slash_count)
        return (Pending){ADD, spinor_of(c, chain->column, chain->column_is_left), {0}};
    Value inner = finish(c->graph, column_side(c, chain, first + 1));
    return (Pending){SLASH, vector_of(c, chain->slashes[first]), inner};
}

/* The matrices before `end`, moved onto the row by B(χ, a̸ ψ) = -B(a̸ χ, ψ). */
static Pending row_side(Contraction *c, const Chain *chain, int end) {
    if (end == 0)
        return (Pending){ADD, spinor_of(c, chain->row, row_is_left(chain)), {0}};
    Value inner = finish(c->graph, row_side(c, chain, end - 1));
    return (Pending){SLASH, negated(vector_of(c, chain->slashes[end - 1]), true), inner};
}

/* The vector that a chain is with one of its gamma matrices left open. */
static Pending open_chain(Contraction *c, int number, int position) {
    const Chain *chain = &c->invariant.chains[number];
    c->chains_done |= 1u << number;
    Value row = finish(c->graph, row_side(c, chain, position));
    return (Pending){BILINEAR, row, finish(c->graph, column_side(c, chain, position + 1))};
}

static Pending closed_chain(Contraction *c, int number) {
    const Chain *chain = &c->invariant.chains[number];
    c->chains_done |= 1u << number;
    Value row = negated(finish(c->graph, row_side(c, chain, 0)), !row_is_left(chain));
    return (Pending){PRODUCT, row, finish(c->graph, column_side(c, chain, 0))};
}

/* The factor of the invariant that holds the open index. Sets `part` for a right-handed spinor. */
static bool find_open_factor(Contraction *c, Pending *factor, int *part) {
    Invariant *invariant = &c->invariant;
    for (int k = 0; k < 2 * invariant->dot_count; k++)
        if (is_open(c, invariant->dots[k / 2][k % 2])) {
            *factor = (Pending){ADD, vector_of(c, invariant->dots[k / 2][1 - k % 2]), {0}};
            invariant->dot_count--;
            invariant->dots[k / 2][0] = invariant->dots[invariant->dot_count][0];
            invariant->dots[k / 2][1] = invariant->dots[invariant->dot_count][1];
            return true;
        }
    for (int number = 0; number < invariant->chain_count; number++) {
        const Chain *chain = &invariant->chains[number];
        bool at_row = is_open(c, chain->row);
        if (at_row || is_open(c, chain->column)) {
            c->chains_done |= 1u << number;
            *factor = at_row ? column_side(c, chain, 0) : row_side(c, chain, chain->slash_count);
            *part = at_row ? !row_is_left(chain) : !chain->column_is_left;
            return true;
        }
        for (int k = 0; k < chain->slash_count; k++)
            if (is_open(c, chain->slashes[k])) {
                *factor = open_chain(c, number, k);
                return true;
            }
    }
    return false;
}

/* Orders the anticommuting numbers. Whole lines and bosons commute, so the open slot's line may
 * come first, and B is symmetric in anticommuting spinors, so the open slot may lead it. */
static int fermion_sign(const Invariant *invariant, const Attachment *at) {
    int order[MAX_VERTEX_LEGS], count = 0, sign = 1;
    for (int number = 0; number < invariant->chain_count; number++)
        if (invariant->chains[number].row.kind == OPERAND_SLOT) {
            order[count++] = invariant->chains[number].row.index;
            order[count++] = invariant->chains[number].column.index;
        }
    for (int slot = 0; slot < at->slot_count; slot++)
        if (at->spins[slot] != 2)
            order[count++] = slot;
    unsigned merged = 0;
    for (int k = 0; k < count; k++)
        if (order[k] != at->open) {
            sign *= merging_sign(merged, at->legs[order[k]] & at->fermions);
            merged |= at->legs[order[k]] & at->fermions;
        }
    return sign;
}

static Pending times(Graph *graph, const Pending *product, Pending factor) {
    if (!product)
        return factor;
    Value first = finish(graph, *product);
    return (Pending){MULTIPLY, first, finish(graph, factor)};
}

void contract_one(Graph *graph, const Invariant *invariant, const Attachment *at,
                  FieldSum *result) {
    Contraction c = {graph, at, *invariant, 0};
    Pending open, scalar, *product = NULL;
    int part = 0;
    bool has_open = find_open_factor(&c, &open, &part);
    if (has_open != (at->spins[at->open] != 1))
        fail(AMPLANE_ERROR_INPUT, "a Lorentz structure lacks the index of one of its particles");

    for (int k = 0; k < c.invariant.dot_count; k++, product = &scalar) {
        Value x = vector_of(&c, c.invariant.dots[k][0]);
        scalar = times(graph, product, (Pending){DOT, x, vector_of(&c, c.invariant.dots[k][1])});
    }
    for (int number = 0; number < c.invariant.chain_count; number++)
        if (!(c.chains_done >> number & 1)) {
            scalar = times(graph, product, closed_chain(&c, number));
            product = &scalar;
        }
    for (int slot = 0; slot < at->slot_count; slot++)
        if (at->spins[slot] == 1 && slot != at->open) {
            scalar = times(graph, product, (Pending){ADD, at->fields[slot].parts[0], {0}});
            product = &scalar;
        }
    if (!has_open && !product)
        fail(AMPLANE_ERROR_INPUT, "a Lorentz structure lacks the indices of its particles");

    Pending whole = has_open ? times(graph, product, open) : scalar;
    whole.x.coefficient.number *= invariant->coefficient * fermion_sign(invariant, at);
    if (whole.operation == ADD)
        sum_add_value(graph, &result->parts[part], whole.x);
    else
        sum_add(graph, &result->parts[part], whole.operation, whole.x, whole.y);
}

/* The structure as a multiple of Σ (e[k+1]·e[k+2]) e[k]·(P[k+1] - P[k+2]), or 0 if it is none. The
 * momenta add up to zero. */
static double complex gauge_vertex_multiple(Invariants invariants) {
    double complex weights[3][3] = {0}; /* of e[k]·P[j] */
    FOR_EACH (invariant, invariants) {
        if (invariant->chain_count || invariant->dot_count != 2)
            return 0;
        int with_momentum = invariant->dots[1][1].kind == OPERAND_MOMENTUM;
        const LorentzOperand *dot = invariant->dots[with_momentum],
                             *other = invariant->dots[!with_momentum];
        if (dot[0].kind != OPERAND_SLOT || dot[1].kind != OPERAND_MOMENTUM ||
            other[0].kind != OPERAND_SLOT || other[1].kind != OPERAND_SLOT)
            return 0;
        weights[dot[0].index][dot[1].index] += invariant->coefficient;
    }
    double complex multiple = weights[0][1] - weights[0][0];
    for (int k = 0; k < 3; k++)
        if (weights[k][(k + 1) % 3] - weights[k][k] != multiple ||
            weights[k][(k + 2) % 3] - weights[k][k] != -multiple)
            return 0;
    return multiple;
}

/* For real vectors with no scalar among their legs, which then tell their momenta. They hold no
 * fermions, so there is no sign to find. */
static bool add_gauge_vertex(Graph *graph, Invariants invariants, const Attachment *at, Sum *sum) {
    if (at->slot_count != 3 || at->spins[0] != 3 || at->spins[1] != 3 || at->spins[2] != 3)
        return false;
    int a = (at->open + 1) % 3, b = (at->open + 2) % 3;
    Value x = at->fields[a].parts[0], y = at->fields[b].parts[0];
    const Leaf *x_leaf = graph_leaf_of(graph, x), *y_leaf = graph_leaf_of(graph, y);
    double complex multiple = gauge_vertex_multiple(invariants);
    if (multiple == 0 || !x_leaf->is_real || !y_leaf->is_real || x_leaf->legs != at->legs[a] ||
        y_leaf->legs != at->legs[b])
        return false;
    sum_add(graph, sum, GAUGE, graph_times(graph, x, coefficient_of(multiple)), y);
    return true;
}

FieldSum contract(Graph *graph, Invariants invariants, const Attachment *attachment) {
    FieldSum result = {0};
    if (add_gauge_vertex(graph, invariants, attachment, &result.parts[0]))
        return result;
    FOR_EACH (invariant, invariants)
        contract_one(graph, invariant, attachment, &result);
    return result;
}
