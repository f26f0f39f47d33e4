/* The oracle: |M|² from every Feynman diagram in turn, with explicit indices and in long double. It
 * is written from docs/conventions.md to be obviously right, and shares only the model with the
 * engine. Keep it so: a fault that both have is not found.
 *
 *     question.c       reads a process
 *     trees.c          lists its diagrams
 *     selection.c      keeps those of the right orders and lines
 *     sparse.c         multiplies tensors
 *     symbols.c        has the constant tensors: add a colour representation here
 *     rules.c          has the Feynman rules: add a spin here
 *     diagram_value.c  applies them to a diagram
 *     oracle.c         adds up, squares and averages */
#ifndef AMPLANE_TESTS_ORACLE_ORACLE_H
#define AMPLANE_TESTS_ORACLE_ORACLE_H

#include "diagram_value.h"

typedef struct {
    Real value;  /* as amplane_batch.values */
    Real *parts; /* of each helicity configuration: see answer_for() */
    Real scale;  /* the sum of the diagrams' own squares, by which to judge rounding errors */
} Answer;

/* The diagrams that the question asks for. False if they would take more than about `most`
 * multiplications for a point. */
bool oracle_diagrams(const Question *question, double most, Forest *forest);

Answer oracle_answer(const Question *question, Forest forest, Circumstances given);

/* The part of the value that has these helicities. */
Real answer_for(const Question *question, Answer answer, const int8_t *helicities);

#endif
