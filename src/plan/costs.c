#include "plan/costs.h"

static int operations_of(int op, int length) {
    static const int elementwise[] = {1, 2, 2, 4, 4, 8}, contractions[] = {8, 16, 8, 16, 32};
    if (op >= OP_HADAMARD(1))
        return length * (op - OP_HADAMARD(0)) << (op - OP_HADAMARD(0));
    if (op >= OP_SQUARE(0))
        return 4 * (length + 1) << (op - OP_SQUARE(0));
    if (op >= OP_GAUGE(false))
        return op == OP_GAUGE(true) ? 116 : 68;
    if (op == OP_SUM)
        return length;
    if (op >= OP_NORM(0))
        return 2 << (op - OP_NORM(0));
    if (op >= OP_BILINEAR)
        return op == OP_BILINEAR ? 32 : 16;
    if (op >= OP_SLASH(0, 0, 0)) {
        op -= OP_SLASH(0, 0, 0);
        return (op % 2 ? 32 : 24) * (op / 4 == TWIN_NEITHER ? 1 : 2);
    }
    if (op >= OP_CONTRACT(0, 0, 0)) {
        op -= OP_CONTRACT(0, 0, 0);
        return contractions[op / 7] * (op % 7 >= 3 ? 4 : op % 7 ? 2 : 1);
    }
    if (op >= OP_ELEMENTWISE(0, 0)) {
        op -= OP_ELEMENTWISE(0, 0);
        return elementwise[op % ELEMENTWISE_KINDS] << op / ELEMENTWISE_KINDS;
    }
    return op == OP_NONE ? 0 : ((op - 1) % 2 ? 6 : 2) << (op - 1) / 2;
}

Cost term_cost(const CodeTerm *term) {
    enum { DISPATCH = 40, ROW = 12, COLUMN = 24 };
    int op = term->op & STEP_OP, length = (int)(term->control >> STEP_LENGTH_SHIFT);
    int operations = operations_of(op, length);
    return (Cost){operations, DISPATCH + operations +
                                  length * (op >= OP_HADAMARD(1) ? COLUMN
                                            : op == OP_SUM       ? 2
                                                                 : ROW)};
}
