/* Chooses the program's operation for a term of the graph. */
#ifndef AMPLANE_PLAN_SELECT_H
#define AMPLANE_PLAN_SELECT_H

#include "plan/graph.h"
#include "program/program.h"

typedef struct {
    Shape shape;
    bool is_complex;
    int legs; /* a bit for each leg that it depends on, of those whose states one step computes */
} Operand;

typedef struct {
    int op; /* OP_NONE if there is none for so many states */
    bool exchanges_operands;
} Choice;

/* How the accumulators hold a result. Two real vectors count as a complex one. */
typedef struct {
    int size;
    bool is_complex;
} Result;

Choice select_operation(Operation operation, Operand out, Operand x, Operand y);
Result select_result(Operand out);

#endif
