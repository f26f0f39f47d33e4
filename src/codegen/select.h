/* Chooses the program's operation for a term of the graph. */
#ifndef AMPLANE_CODEGEN_SELECT_H
#define AMPLANE_CODEGEN_SELECT_H

#include "amplitude/graph.h"
#include "codegen/forms.h"

typedef struct {
    Shape shape;
    bool is_complex;
    int side; /* a bit for each leg that it depends on, of those whose states one item computes */
} Operand;

typedef struct {
    int op; /* 0 if the form has none that fits */
    bool exchanges_operands;
} Choice;

/* `shape` is the result's, and for a Dirac spinor that of its left-handed half. */
Choice select_operation(Form form, Shape shape, Operation operation, Operand x, Operand y);

#endif
