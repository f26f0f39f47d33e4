/* Adapts the grids and the bundles' shares, for as long as that pays for the events that are
 * wanted. */
#ifndef AMPLANE_GENERATOR_TRAINING_H
#define AMPLANE_GENERATOR_TRAINING_H

#include "generator/generation.h"

/* Unless it is done. */
void generation_train(Generation *generation);

/* Of every bundle, in the scratch arena. Fails if more than a few weights were not finite. */
Harvest *read_books(Generation *generation);

#endif
