/* How items are written down: a step for each term, and after the first of them one for the finish.
 * A GPU thus has the finish at hand by the time that it needs it. */
#ifndef AMPLANE_PROGRAM_STEPS_H
#define AMPLANE_PROGRAM_STEPS_H

#include "program/operations.h"

#include <stdbool.h>
#include <stdint.h>

/* Operands are offsets in bytes. */
typedef struct {
    uint32_t control __attribute__((aligned(16)));
    uint32_t x, y, z;
} Step;

/* A term's control word. Its flags say what is to be done before the term. */
enum {
    STEP_OPCODE = 0x3f,
    STEP_FIRST = 1 << 6, /* of its item: finishes the one before */
    STEP_OPENING_SHIFT = 7,
    STEP_OPENING_MASK = 0xff,
    STEP_LENGTH_SHIFT = 15,
    STEP_LENGTH_MASK = (1 << 13) - 1,
    STEP_TURNS_SHIFT = 28,
    STEP_TURNS_MASK = 7,
    STEP_NEGATE_SHIFT = 31 /* negates the accumulators, first of all. So no term needs a sign */
};

/* An item's opening is its form, plus OPENING_BARRIER for each level that ends before it. A
 * stream's last step has OPENING_END for a form. */
enum { OPENING_END = FORM_COUNT, OPENING_BARRIER = 16 };

/* The finish's control word. It does these things in this order. */
enum {
    /* Replaces spinors by TERM_LEFT of a momentum and them, or else by TERM_RIGHT. A Dirac spinor
     * is multiplied by k̸ + M instead. The slots of k and M are the low and the high half of z. */
    FINISH_SLASH = 1,
    FINISH_RIGHT = 2,
    FINISH_REAL_SCALE = 4, /* by the scalar x */
    FINISH_COMPLEX_SCALE = 8,
    FINISH_STORE = 16,   /* at y */
    FINISH_GAP_SHIFT = 8 /* the slots from a Dirac spinor's left-handed half to its right-handed */
};

#endif
