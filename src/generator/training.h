/* Adapts the grids and the bundles' shares, for as long as that pays for the events that are
 * wanted. */
#ifndef AMPLANE_GENERATOR_TRAINING_H
#define AMPLANE_GENERATOR_TRAINING_H

#include "generator/generation.h"

/* Unless it is done. */
void generation_train(Generation *generation);

/* So that some points lie above the maximum, the integral must be worth so many events. */
static inline double events_for_maximum(const Generation *generation) {
    return fmin((double)generation->options.train_for, 1e4);
}

/* Of every bundle, until the next call or the scratch arena is cleared. Fails if more than a few
 * weights were not finite. */
Harvest *read_books(Generation *generation);

#endif
