/* All of a model's arithmetic as one straight-line program over complex numbers.
 *
 * A gate's operands come before it, so one loop evaluates everything and nothing recurses. Equal
 * gates are shared, and constants are folded as gates are added. */
#ifndef AMPLANE_MODEL_CIRCUIT_H
#define AMPLANE_MODEL_CIRCUIT_H

#include "support/index.h"

#include <complex.h>

enum { MAX_GATES = 2000000, NO_GATE = -1 };

typedef enum {
    GATE_CONSTANT,
    GATE_INPUT, /* a real parameter; `constant` is its number */
    /* one operand */
    GATE_NAMED, /* the operand itself, as a parameter that the model has given a name */
    GATE_NEGATE,
    GATE_CONJUGATE,
    GATE_REAL,
    GATE_IMAGINARY,
    GATE_ABS,
    GATE_ARG,
    GATE_SQRT,
    GATE_EXP,
    GATE_LOG,
    GATE_SIN,
    GATE_COS,
    GATE_TAN,
    GATE_ASIN,
    GATE_ACOS,
    GATE_ATAN,
    GATE_SINH,
    GATE_COSH,
    GATE_TANH,
    GATE_ASINH,
    GATE_ACOSH,
    GATE_ATANH,
    /* two */
    GATE_ADD,
    GATE_MULTIPLY,
    GATE_DIVIDE,
    GATE_POWER,
    GATE_LESS, /* of the real parts; 1 or 0 */
    GATE_EQUAL,
    /* three */
    GATE_SELECT /* the second if the first is not 0, else the third */
} GateKind;

typedef struct {
    double complex constant;
    GateKind kind;
    int operands[3]; /* those that it lacks are NO_GATE */
} Gate;

/* All zero but `arena` is an empty circuit. */
typedef struct {
    Arena *arena;
    ARRAY(Gate) gates;
    ARRAY(bool) is_real; /* for all inputs */
    Index index;
} Circuit;

/* These return the gate that has the result. */
int circuit_constant(Circuit *circuit, double complex value);
int circuit_input(Circuit *circuit, int number);
int circuit_unary(Circuit *circuit, GateKind kind, int a);
int circuit_binary(Circuit *circuit, GateKind kind, int a, int b);
int circuit_select(Circuit *circuit, int condition, int if_true, int if_false);

/* Fills one value a gate. Errors in arithmetic give infinities and NaNs. */
void circuit_evaluate(const Circuit *circuit, const double *inputs, double complex *values);

/* Computes only these gates again, in their order. */
void circuit_update(const Circuit *circuit, IntArray gates, const double *inputs,
                    double complex *values);

/* Extends the marks, one a gate, to all that the marked gates depend on. */
void circuit_mark_operands(const Circuit *circuit, bool *marks);

/* A copy of the marked gates and their operands, to be evaluated but not extended. `numbers`
 * receives each such gate's number in it. */
Circuit circuit_extract(Arena *arena, const Circuit *circuit, bool *marks, int *numbers);

#endif
