/* Which nodes chirality forbids, for all helicities of the massless fermions at once. With several
 * such lines that is nearly every node of nearly every helicity, so it pays to know beforehand. */
#ifndef AMPLANE_AMPLITUDE_CHIRALITY_H
#define AMPLANE_AMPLITUDE_CHIRALITY_H

#include "amplitude/plan.h"

typedef struct {
    unsigned legs; /* the massless ones of spin 1/2; a case has a bit for each that is STATE_PLUS */
    size_t node_count;
    const uint64_t *allowed; /* [case / 64][node]: a bit for each case */
} Chiralities;

typedef struct {
    const uint64_t *allowed; /* by node */
    uint64_t bit;
} ChiralCase;

Chiralities chiralities_find(Arena *arena, const Plan *plan);

ChiralCase chiral_case(const Chiralities *chiralities, const uint8_t states[MAX_LEGS]);

/* Whether the product of two nodes may be other than zero. NO_NODE counts as 1. */
static inline bool chirality_allows(ChiralCase chosen, int x, int y) {
    return chosen.allowed[x] & chosen.allowed[y] & chosen.bit;
}

/* The half of a massless leg's spinor that is not zero. */
static inline Shape chirality_of_state(const Plan *plan, int leg, int state) {
    return (state == STATE_PLUS) == (leg < plan->initial_count) ? RIGHT : LEFT;
}

#endif
