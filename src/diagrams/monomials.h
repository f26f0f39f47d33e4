/* Diagrams split by the monomial of the varied inputs that multiplies them. */
#ifndef AMPLANE_DIAGRAMS_MONOMIALS_H
#define AMPLANE_DIAGRAMS_MONOMIALS_H

#include "diagrams/diagrams.h"

/* Each line and class becomes one for each monomial that it has, and `products` keeps only those
 * without any. The `term` of each of the term products is the label of its monomial. Fails with the
 * reason if the diagrams have no such expansion. */
Diagrams diagrams_by_monomial(Arena *arena, Arena *scratch, const Diagrams *plain,
                              Variation *variation, bool zero_tchannel_widths);

#endif
