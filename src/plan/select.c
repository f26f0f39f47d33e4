#include "plan/select.h"

enum { LARGEST_SIZE = 2 };

Result select_result(Operand out) {
    int size = (out.shape == SCALAR   ? 0
                : out.shape == VECTOR ? 2
                                      : 1) +
               __builtin_popcount((unsigned)out.legs);
    if (out.shape == VECTOR && !out.is_complex && size > LARGEST_SIZE)
        return (Result){size - 1, true};
    return (Result){size, out.is_complex};
}

static Choice select_contraction(Operation operation, int size, Operand x, Operand y) {
    bool exchange = x.is_complex != y.is_complex ? x.is_complex : y.legs & 1;
    int contraction = operation == MULTIPLY  ? CONTRACT_SCALARS
                      : operation == PRODUCT ? CONTRACT_SPINORS
                                             : CONTRACT_VECTORS_RR + x.is_complex + y.is_complex;
    return (Choice){OP_CONTRACT(contraction, size, exchange ? y.legs : x.legs), exchange};
}

static Choice select_multiple(Operand out, Result result, Operand x, Operand y) {
    bool exchange = x.legs && !y.legs && out.shape == SCALAR;
    Operand factor = exchange ? y : x, other = exchange ? x : y;
    bool is_packed = result.is_complex != out.is_complex;
    if (!factor.legs)
        return (Choice){OP_ELEMENTWISE(result.size, MUL_RR + 2 * factor.is_complex +
                                                        (other.is_complex || is_packed)),
                        exchange};
    if (out.shape == SCALAR && x.is_complex && y.is_complex)
        return select_contraction(MULTIPLY, result.size, x, y);
    return (Choice){is_packed ? OP_OUTER : OP_NONE, false};
}

Choice select_operation(Operation operation, Operand out, Operand x, Operand y) {
    Result result = select_result(out);
    Twin twin = x.legs ? TWIN_X : y.legs ? TWIN_Y : TWIN_NEITHER;
    if (result.size > LARGEST_SIZE)
        return (Choice){OP_NONE, false};
    switch (operation) {
    case ADD:
        return (Choice){OP_ELEMENTWISE(result.size, ADD_R + (x.is_complex ||
                                                             result.is_complex != out.is_complex)),
                        false};
    case MULTIPLY: return select_multiple(out, result, x, y);
    case SLASH: return (Choice){OP_SLASH((int)twin, out.shape == RIGHT, x.is_complex), false};
    case GAUGE: return (Choice){OP_GAUGE(twin != TWIN_NEITHER), twin == TWIN_Y};
    case BILINEAR: return (Choice){OP_BILINEAR, false};
    default: return select_contraction(operation, result.size, x, y);
    }
}
