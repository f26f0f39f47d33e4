/* The table of forms and operations, as the planner looks things up in it. */
#ifndef AMPLANE_CODEGEN_FORMS_H
#define AMPLANE_CODEGEN_FORMS_H

#include "program/operations.h"

#include <stdbool.h>

/* An operation, whatever its form. */
#define OP(kind, components, side) ((kind) << 8 | (components) << 3 | (side))

static inline TermKind op_kind(int op) {
    return (TermKind)(op >> 8);
}

static inline int op_components(int op) {
    return op >> 3 & 31;
}

static inline int op_side(int op) {
    return op & 7;
}

typedef struct {
    int count; /* of accumulators */
    bool is_complex;
    int halves;
} FormShape;

FormShape form_shape(Form form);

/* The form with 1, 2, 4 or 8 accumulators and one half. */
Form form_with(int count, bool is_complex);

/* The operation's number in the form, or 0 if the form lacks it. */
int form_opcode(Form form, int op);

#endif
