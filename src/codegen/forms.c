#include "codegen/forms.h"

#include <stdint.h>

FormShape form_shape(Form form) {
#define SHAPE(form, count, is_complex, halves) {count, is_complex, halves},
    static const FormShape shapes[] = {FORMS(SHAPE)};
    return shapes[form];
}

Form form_with(int count, bool is_complex) {
    return (Form)((is_complex ? FORM_COMPLEX_1 : FORM_REAL_1) + __builtin_ctz((unsigned)count));
}

#define LOG2(n) (((n) >= 2) + ((n) >= 4) + ((n) >= 8) + ((n) >= 16))

int form_opcode(Form form, int op) {
#define ENTRY(form, kind, components, side)                                                        \
    [FORM_##form][TERM_##kind][LOG2(components)][side] = OPCODE(form, kind, components, side),
#define ENTRIES(form, count, is_complex, halves) OPERATIONS_##form(ENTRY, form)
    static const uint8_t opcodes[FORM_COUNT][TERM_KINDS][5][8] = {FORMS(ENTRIES)};
    return opcodes[form][op_kind(op)][LOG2(op_components(op))][op_side(op)];
}

static int op_in_order(Form form, Shape shape, Operation operation, Operand x, Operand y) {
    FormShape sums = form_shape(form);
    switch (operation) {
    case ADD:
        return OP(sums.halves == 2 ? TERM_HALVES : TERM_ADD_R + x.is_complex,
                  sums.count / sums.halves, 0);
    case MULTIPLY:
        return OP(TERM_MUL_RR + 2 * x.is_complex + y.is_complex,
                  x.side ? components_of(shape) : sums.count, x.side);
    case DOT:
        return x.is_complex > y.is_complex
                   ? 0
                   : OP(TERM_DOT_RR + x.is_complex + y.is_complex, 1, x.side);
    case PRODUCT: return OP(TERM_PRODUCT, 1, x.side);
    case PRODUCTS: return OP(TERM_PRODUCTS, 1, x.side);
    case SLASH:
        return OP((sums.halves == 2 ? TERM_SLASH_R
                   : shape == LEFT  ? TERM_LEFT_R
                                    : TERM_RIGHT_R) +
                      x.is_complex,
                  2, x.side);
    case BILINEAR: return OP(TERM_BILINEAR, 4, x.side);
    default: return OP(TERM_GAUGE, 4, x.side);
    }
}

Choice select_operation(Form form, Shape shape, Operation operation, Operand x, Operand y) {
    int op = op_in_order(form, shape, operation, x, y);
    if (form_opcode(form, op))
        return (Choice){op, false};
    op = operation != ADD && x.shape == y.shape ? op_in_order(form, shape, operation, y, x) : 0;
    return (Choice){form_opcode(form, op) ? op : 0, true};
}
