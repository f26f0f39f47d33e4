/* Sums of bilinear terms that gather in any order, and become items once they are whole. */
#ifndef AMPLANE_CODEGEN_REVERSE_PENDING_H
#define AMPLANE_CODEGEN_REVERSE_PENDING_H

#include "codegen/code.h"

/* A scalar, spinor or vector in one state of its legs. Without a buffer it is 0. */
typedef struct {
    Ref ref;
    int stage; /* the last group of helicities that it waits for */
    uint8_t shape;
    bool is_complex, is_negated;
} Quantity;

typedef struct {
    Quantity x, y;
    Operation operation;
    Ref momenta[2]; /* of GAUGE */
} PendingTerm;

typedef ARRAY(PendingTerm) PendingSum;

typedef struct {
    Code *code;
    Index pair_keys;
    ARRAY(Ref) pairs; /* copies of two operands, side by side */
} Summer;

static inline Quantity quantity_negated(Quantity x) {
    x.is_negated = !x.is_negated;
    return x;
}

/* Adds x op y. A scalar factor, a slashed vector and a left-handed spinor come first. */
void pending_add(Summer *summer, PendingSum *sum, Operation operation, Quantity x, Quantity y);

/* The sum, times `scale` if that has a buffer. */
Quantity pending_finish(Summer *summer, PendingSum sum, Shape shape, Quantity scale);

/* The same for two states of one leg, in the same items where their terms are alike. */
void pending_finish_pair(Summer *summer, const PendingSum sums[2], Shape shape, Quantity scale,
                         Quantity results[2]);

Quantity quantity_real_part(Summer *summer, Quantity x);

#endif
