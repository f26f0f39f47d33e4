/* Feynman rules, as docs/conventions.md states them.
 *
 * Every leg of a vertex is read as outgoing, and every fermion leg is an anticommuting column χ: v
 * for an outgoing external fermion and u for an incoming one, be it particle, antiparticle or
 * Majorana. A barred spinor is χᵀC. So no line needs a direction, and each sign is that of a
 * permutation of the χ. */
#ifndef AMPLANE_TESTS_ORACLE_RULES_H
#define AMPLANE_TESTS_ORACLE_RULES_H

#include "symbols.h"

#include "model/point/point.h"

/* The number of the indices with which a line will be attached to a vertex. */
enum { LOOSE_END = 0 };

static inline bool is_fermion(const Particle *particle) {
    return particle->spin % 2 == 0;
}

/* +1 or −1, for numbers that all differ. */
int permutation_sign(const int *numbers, int count);

/* The wave function, with indices numbered LOOSE_END. A fermion's helicity is doubled. */
Sparse rule_external(int spin, Real mass, FourVector p, int helicity, bool is_incoming);

/* From indices numbered `from` to those numbered LOOSE_END, towards which q flows. A complex
 * mass comes without a width. */
Sparse rule_propagator(int spin, Complex mass, Real width, FourVector q, int from);

/* A colour structure, or a Lorentz structure as the coefficient of χ₁ χ₂ ... in the order of the
 * legs. Indices are numbered by the legs, from 1. Each fermion line joins an odd and an even one.
 */
Sparse rule_structure(const Structure *structure, const FourVector *momenta);

Complex rule_coupling(const Coupling *coupling, const Point *point, Real alpha_s);

#endif
