/* What a program can compute.
 *
 * An item adds up terms in a few accumulators and stores them. Its form says how many there are,
 * and which operations its terms can have. They hold one scalar, spinor or vector in the states of
 * up to three legs, the first leg running fastest, so that an operand that is loaded once serves
 * several states.
 *
 * An operation is a kind of term, a number of `components` and a `side`. The form's accumulators
 * are so many components for each state. `side` has a bit for each of those legs that x depends on,
 * and y depends on the others. Where x and y can be exchanged, only one order is listed. */
#ifndef AMPLANE_PROGRAM_OPERATIONS_H
#define AMPLANE_PROGRAM_OPERATIONS_H

/* R and C say whether x and y are real or complex. */
typedef enum {
    TERM_NONE,
    TERM_ADD_R, /* x */
    TERM_ADD_C,
    TERM_MUL_RR, /* the scalar x times y */
    TERM_MUL_RC,
    TERM_MUL_CR,
    TERM_MUL_CC,
    TERM_PRODUCT, /* <x y> = x0 y1 - x1 y0, of spinors */
    /* The same for the left-handed halves of Dirac spinors, less that of the right-handed. Those
     * lie as many slots on as the low and the high half of z say. */
    TERM_PRODUCTS,
    TERM_DOT_RR, /* of vectors */
    TERM_DOT_RC,
    TERM_DOT_CC,
    TERM_LEFT_R, /* (x0 - x·σ) y, which is left-handed, for a vector x and a spinor y */
    TERM_LEFT_C,
    TERM_RIGHT_R, /* (x0 + x·σ) y */
    TERM_RIGHT_C,
    TERM_BILINEAR, /* the vector v with v·a = <x (a0 - a·σ) y> */

    /* The three-gluon vertex (x·y)(q - p) + x (y·(2p + q)) - y (x·(p + 2q)) of real vectors with
     * the momenta p and q, whose slots are the low and the high half of z. */
    TERM_GAUGE,

    /* For a form with both halves of a Dirac spinor: x and z; or TERM_LEFT of x and y, and
     * TERM_RIGHT of x and z. */
    TERM_HALVES,
    TERM_SLASH_R,
    TERM_SLASH_C,

    TERM_NORM, /* the squares of `components` reals */
    TERM_SUM,  /* `length` reals */

    /* Σ y[i] (Σ matrix[j][i] x[j] + Σ matrix[length + k][i] y[k]) for `side` rows i, `length` rows
     * j and all k ≤ i, over `turns` × `components` reals of each row. z is the matrix's index. */
    TERM_SQUARE,

    /* The Walsh-Hadamard transform, in place, of `components` rows of `length` complex numbers. Row
     * k lies at x + Program.offsets[y + k]. With `side` 1 it turns linear polarisations into
     * circular ones: a pair becomes a ± ib, and a row's numbers lie Program.row_bytes apart. */
    TERM_HADAMARD,
    TERM_KINDS
} TermKind;

enum { LONGEST_SUM = 144, MOST_ACCUMULATORS = 8 };

/* X(form, accumulators, whether they are complex, Weyl halves among which they are divided) */
#define FORMS(X)                                                                                   \
    X(REAL_1, 1, false, 1)                                                                         \
    X(REAL_2, 2, false, 1)                                                                         \
    X(REAL_4, 4, false, 1)                                                                         \
    X(REAL_8, 8, false, 1)                                                                         \
    X(COMPLEX_1, 1, true, 1)                                                                       \
    X(COMPLEX_2, 2, true, 1)                                                                       \
    X(COMPLEX_4, 4, true, 1)                                                                       \
    X(COMPLEX_8, 8, true, 1)                                                                       \
    X(DIRAC_1, 4, true, 2)                                                                         \
    X(DIRAC_2, 8, true, 2)                                                                         \
    X(IN_PLACE, 1, false, 1)

/* Each form's operations, as X(form, kind, components, side). */
// clang-format off
#define REAL_MULTIPLES(X, F, n) X(F, ADD_R, n, 0) X(F, MUL_RR, n, 0)
#define MULTIPLES(X, F, n)                                                                         \
    REAL_MULTIPLES(X, F, n) X(F, ADD_C, n, 0) X(F, MUL_RC, n, 0) X(F, MUL_CR, n, 0)                \
    X(F, MUL_CC, n, 0)
#define CLOSINGS(X, F, side)                                                                       \
    X(F, PRODUCT, 1, side) X(F, PRODUCTS, 1, side)                                                 \
    X(F, DOT_RR, 1, side) X(F, DOT_RC, 1, side) X(F, DOT_CC, 1, side)
#define TRANSFORMS(X, F, side)                                                                     \
    X(F, HADAMARD, 2, side) X(F, HADAMARD, 4, side) X(F, HADAMARD, 8, side)
#define WEYL_SLASHES(X, F, side)                                                                   \
    X(F, LEFT_R, 2, side) X(F, LEFT_C, 2, side) X(F, RIGHT_R, 2, side) X(F, RIGHT_C, 2, side)

#define OPERATIONS_REAL_1(X, F)                                                                    \
    REAL_MULTIPLES(X, F, 1) X(F, DOT_RR, 1, 0) X(F, SUM, 1, 0)                                     \
    X(F, NORM, 1, 0) X(F, NORM, 2, 0) X(F, NORM, 4, 0) X(F, NORM, 8, 0) X(F, NORM, 16, 0)          \
    X(F, SQUARE, 2, 1) X(F, SQUARE, 2, 2) X(F, SQUARE, 2, 4)                                       \
    X(F, SQUARE, 4, 1) X(F, SQUARE, 4, 2) X(F, SQUARE, 4, 4)
#define OPERATIONS_REAL_2(X, F) REAL_MULTIPLES(X, F, 2) X(F, DOT_RR, 1, 1)
#define OPERATIONS_REAL_4(X, F)                                                                    \
    REAL_MULTIPLES(X, F, 4) X(F, MUL_RR, 1, 1) X(F, DOT_RR, 1, 1) X(F, DOT_RR, 1, 3)               \
    X(F, GAUGE, 4, 0)
#define OPERATIONS_REAL_8(X, F)                                                                    \
    REAL_MULTIPLES(X, F, 8) X(F, MUL_RR, 4, 1) X(F, GAUGE, 4, 1)                                   \
    X(F, DOT_RR, 1, 1) X(F, DOT_RR, 1, 3) X(F, DOT_RR, 1, 5) X(F, DOT_RR, 1, 7)
#define OPERATIONS_COMPLEX_1(X, F) MULTIPLES(X, F, 1) CLOSINGS(X, F, 0)
#define OPERATIONS_COMPLEX_2(X, F)                                                                 \
    MULTIPLES(X, F, 2) CLOSINGS(X, F, 1) X(F, DOT_RC, 1, 0) WEYL_SLASHES(X, F, 0)
#define OPERATIONS_COMPLEX_4(X, F)                                                                 \
    MULTIPLES(X, F, 4) X(F, MUL_CC, 1, 1) X(F, MUL_RC, 2, 1) X(F, MUL_CC, 2, 1)                    \
    CLOSINGS(X, F, 1) CLOSINGS(X, F, 3) X(F, DOT_RC, 1, 0) X(F, DOT_RC, 1, 2)                      \
    WEYL_SLASHES(X, F, 0) WEYL_SLASHES(X, F, 1) X(F, BILINEAR, 4, 0) X(F, GAUGE, 4, 0)
#define OPERATIONS_COMPLEX_8(X, F)                                                                 \
    MULTIPLES(X, F, 8) X(F, MUL_CC, 1, 1) X(F, MUL_CC, 1, 3) X(F, MUL_CC, 1, 5)                    \
    X(F, MUL_RC, 4, 1) X(F, MUL_CR, 4, 1) X(F, MUL_CC, 4, 1)                                       \
    CLOSINGS(X, F, 1) CLOSINGS(X, F, 3) CLOSINGS(X, F, 5) CLOSINGS(X, F, 7)                        \
    X(F, DOT_RC, 1, 0) X(F, DOT_RC, 1, 2) X(F, DOT_RC, 1, 4) X(F, DOT_RC, 1, 6)                    \
    X(F, BILINEAR, 4, 0) X(F, BILINEAR, 4, 1)
#define OPERATIONS_DIRAC_1(X, F) X(F, HALVES, 2, 0) X(F, SLASH_R, 2, 0) X(F, SLASH_C, 2, 0)
#define OPERATIONS_DIRAC_2(X, F)                                                                   \
    X(F, HALVES, 4, 0) X(F, SLASH_R, 2, 0) X(F, SLASH_C, 2, 0) X(F, SLASH_R, 2, 1)                 \
    X(F, SLASH_C, 2, 1)
#define OPERATIONS_IN_PLACE(X, F) TRANSFORMS(X, F, 0) TRANSFORMS(X, F, 1)
// clang-format on

#define NAME_FORM(form, count, is_complex, halves) FORM_##form,
typedef enum { FORMS(NAME_FORM) FORM_COUNT } Form;

/* Each form numbers its operations from 1. Number 0 does nothing. */
#define OPCODE(form, kind, components, side) OPCODE_##form##_##kind##_##components##_##side
#define NAME_OPCODE(form, kind, components, side) OPCODE(form, kind, components, side),
#define NAME_OPCODES(form, count, is_complex, halves)                                              \
    enum { OPCODE_##form##_NONE, OPERATIONS_##form(NAME_OPCODE, form) };
FORMS(NAME_OPCODES)

#endif
