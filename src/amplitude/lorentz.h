/* Lorentz structures, reduced to scalar products and chains of gamma matrices between Weyl spinors.
 *
 * No fermion line has a direction here. Every current is a column spinor, and a barred spinor is
 * that of the conjugate particle, contracted by B(χ, ψ) = <χ_L ψ_L> - <χ_R ψ_R>. The currents are
 * coefficients of anticommuting numbers, one for each external fermion, which gives every sign.
 * Majorana fermions, clashing arrows and four-fermion vertices thus need no rules of their own. */
#ifndef AMPLANE_AMPLITUDE_LORENTZ_H
#define AMPLANE_AMPLITUDE_LORENTZ_H

#include "model/model.h"

enum { MAX_SLASHES = 8, MAX_CHAINS = 6, MAX_DOTS = 10 };

/* What a Lorentz index is summed with, or what a chain ends on. */
typedef enum {
    OPERAND_SLOT,     /* the current in slot `index` of the vertex */
    OPERAND_INDEX,    /* the index that it has beyond a spinor's or vector's, for spin 3/2 or 2 */
    OPERAND_MOMENTUM, /* the outgoing momentum of that slot */
    OPERAND_UNIT,     /* 1 in component `index` */
    OPERAND_LINK      /* a gamma matrix in another chain, which has the same `index` */
} LorentzOperandKind;

typedef struct {
    LorentzOperandKind kind;
    int index;
} LorentzOperand;

/* B(row, a̸ b̸ ... P column), where P keeps one chirality. */
typedef struct {
    LorentzOperand row, column;
    bool column_is_left;
    int slash_count;
    LorentzOperand slashes[MAX_SLASHES];
} Chain;

/* Links never form a loop. */
typedef struct {
    double complex coefficient;
    const MonomialScalar *scalar;
    int chain_count, dot_count;
    Chain chains[MAX_CHAINS];
    LorentzOperand dots[MAX_DOTS][2];
} Invariant;

typedef ARRAY(Invariant) Invariants;

/* `spins` are those of the vertex's slots, as 2s + 1. */
Invariants lorentz_reduce(Arena *arena, const Structure *structure, const int *spins, int count);

#endif
