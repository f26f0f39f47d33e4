/* How items are written down: a step for each term, and then one for the finish. Each step says
 * what a GPU must know while it waits for the next. */
#ifndef AMPLANE_PROGRAM_STEPS_H
#define AMPLANE_PROGRAM_STEPS_H

#include "program/operations.h"

#include <stdbool.h>
#include <stdint.h>

/* Operands are offsets in bytes. Whatever else z holds, it is even. */
typedef struct {
    uint32_t control __attribute__((aligned(16)));
    uint32_t x, y, z;
} Step;

/* The control word. */
enum {
    STEP_OPCODE = 0x3f, /* of a term, or the flags of a finish */
    STEP_IS_FINISH = 1 << 6,
    STEP_SEQUEL_SHIFT = 7,
    STEP_SEQUEL_MASK = 0xff,
    STEP_LENGTH_SHIFT = 15, /* in a finish: the slots between a Dirac spinor's halves */
    STEP_LENGTH_MASK = (1 << 13) - 1,
    STEP_TURNS_SHIFT = 28,
    STEP_TURNS_MASK = 7,
    STEP_NEGATE_SHIFT = 31 /* negates the accumulators, first of all. So no term needs a sign */
};

/* A finish's sequel is the next item's form, or SEQUEL_END, plus SEQUEL_BARRIER for each level that
 * ends before it. The program starts with a step for each group, which has only a sequel and, in x,
 * the index of the group's first term. */
enum { SEQUEL_END = FORM_COUNT, SEQUEL_BARRIER = 16 };

/* A finish does these things in this order. */
enum {
    /* Replaces spinors by TERM_LEFT of a momentum and them, or else by TERM_RIGHT. A Dirac spinor
     * is multiplied by k̸ + M instead. The slots of k and M are the low and the high half of z. */
    FINISH_SLASH = 1,
    FINISH_RIGHT = 2,
    FINISH_REAL_SCALE = 4, /* by the scalar x */
    FINISH_COMPLEX_SCALE = 8,
    FINISH_STORE = 16 /* at y */
};

#endif
