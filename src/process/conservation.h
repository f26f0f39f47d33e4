/* The additive quantum numbers that every vertex of a model conserves. */
#ifndef AMPLANE_PROCESS_CONSERVATION_H
#define AMPLANE_PROCESS_CONSERVATION_H

#include "model/model.h"

enum { CHARGE_MODULUS = 2147483647 };

/* For each particle, one generic combination of all such numbers, modulo the prime above. A process
 * whose two sides differ in its sum has no diagram. */
const uint32_t *conserved_charges(Arena *arena, const Model *model);

bool conserves_electric_charge(const Model *model);

#endif
