#include "codegen/costs.h"

/* The operations for each accumulator, and the reals in one state of x and of y. */
static const struct {
    int operations, x, y;
} KINDS[TERM_KINDS] = {
    [TERM_ADD_R] = {1, 0, 1},    [TERM_ADD_C] = {2, 0, 2},     [TERM_MUL_RR] = {2, 1, 1},
    [TERM_MUL_RC] = {4, 1, 2},   [TERM_MUL_CR] = {4, 2, 1},    [TERM_MUL_CC] = {8, 2, 2},
    [TERM_PRODUCT] = {16, 4, 4}, [TERM_PRODUCTS] = {32, 8, 8}, [TERM_DOT_RR] = {8, 4, 4},
    [TERM_DOT_RC] = {16, 4, 8},  [TERM_DOT_CC] = {32, 8, 8},   [TERM_LEFT_R] = {12, 4, 2},
    [TERM_LEFT_C] = {16, 8, 2},  [TERM_RIGHT_R] = {12, 4, 2},  [TERM_RIGHT_C] = {16, 8, 2},
    [TERM_BILINEAR] = {8, 4, 1}, [TERM_GAUGE] = {12, 4, 1},    [TERM_HALVES] = {2, 0, 2},
    [TERM_SLASH_R] = {12, 4, 2}, [TERM_SLASH_C] = {16, 8, 2}};

/* `moves` are the reals loaded from scratch memory or stored there. */
static Cost cost_of(int operations, int moves) {
    enum { DISPATCH = 120, MOVE = 4 };
    return (Cost){operations, DISPATCH + operations + MOVE * moves};
}

static Cost finish_cost(FormShape sums, uint32_t control) {
    int reals = sums.count * (1 + sums.is_complex), operations = 0, moves = reals;
    if (control & FINISH_SLASH) {
        operations += (5 + sums.halves) * reals;
        moves += 3 + sums.halves;
    }
    if (control & (FINISH_REAL_SCALE | FINISH_COMPLEX_SCALE)) {
        operations += control & FINISH_COMPLEX_SCALE ? 3 * reals : reals;
        moves += control & FINISH_COMPLEX_SCALE ? 2 : 1;
    }
    return cost_of(operations, moves);
}

Cost term_cost(Form form, const CodeTerm *term) {
    FormShape sums = form_shape(form);
    int components = op_components(term->op), side = op_side(term->op);
    int length = (int)(term->control >> STEP_LENGTH_SHIFT & STEP_LENGTH_MASK);
    int columns = components * (int)(term->control >> STEP_TURNS_SHIFT);
    TermKind kind = op_kind(term->op);
    switch (kind) {
    case TERM_NONE: return finish_cost(sums, term->control);
    case TERM_NORM: return cost_of(2 * components, components);
    case TERM_SUM: return cost_of(length, length);
    case TERM_SQUARE:
        return cost_of(columns * side * (2 * length + side + 3), columns * (length + side));
    case TERM_HADAMARD:
        return cost_of(2 * length * components * size_code(components), 4 * length * components);
    default: break;
    }
    int x_states = 1 << __builtin_popcount((unsigned)side), momenta = kind == TERM_GAUGE;
    return cost_of(KINDS[kind].operations * sums.count + 20 * momenta,
                   KINDS[kind].x * x_states + KINDS[kind].y * sums.count / x_states + 8 * momenta);
}

int item_time(const Code *code, const CodeItem *item) {
    CodeTerm finish = {.op = OP_FINISH};
    int time = 0;
    for (uint32_t k = 0; k < item->term_count; k++) {
        const CodeTerm *term = &code->terms.items[item->first_term + k];
        if (term->op == OP_FINISH)
            finish = *term;
        else
            time += term_cost(item->form, term).time;
    }
    return time + term_cost(item->form, &finish).time;
}
