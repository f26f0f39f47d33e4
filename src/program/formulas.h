/* Form factors, as steps for a stack of complex numbers. */
#ifndef AMPLANE_PROGRAM_FORMULAS_H
#define AMPLANE_PROGRAM_FORMULAS_H

#include <stdint.h>

enum { FORMULA_STACK = 16 };

typedef enum {
    FORMULA_END,

    /* These add a number. */
    FORMULA_CONSTANT, /* at `a` among the binding's numbers */
    FORMULA_PRODUCT,  /* of the momenta that the legs `a` and `b` bring in */
    FORMULA_MINUS_PRODUCT,

    /* These change the last. */
    FORMULA_POWER, /* the integer `a` */
    FORMULA_CONJUGATE,
    FORMULA_REAL,
    FORMULA_ABS,
    FORMULA_SQRT,
    FORMULA_EXP,
    FORMULA_LOG,

    /* These replace the last two, */
    FORMULA_ADD,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_LESS, /* 1 or 0, by the real parts */

    /* and this three: by the second if the first is not 0, else by the third. */
    FORMULA_SELECT
} FormulaOperation;

typedef struct {
    uint16_t operation, b;
    int32_t a;
} FormulaStep;

#endif
