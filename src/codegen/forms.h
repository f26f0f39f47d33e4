/* The table of forms and operations, and the choice from it for a term of the graph. */
#ifndef AMPLANE_CODEGEN_FORMS_H
#define AMPLANE_CODEGEN_FORMS_H

#include "amplitude/graph.h"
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

typedef struct {
    Shape shape;
    bool is_complex;
    int side; /* a bit for each leg that it depends on, of those whose states one item computes */
} Operand;

typedef struct {
    int op; /* 0 if the form has none that fits */
    bool exchanges_operands;
} Choice;

/* Chooses the operation for a term. `shape` is the result's, and for a Dirac spinor that of its
 * left-handed half. */
Choice select_operation(Form form, Shape shape, Operation operation, Operand x, Operand y);

#endif
