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
