/* Random colour and Lorentz structures, as the formulas of a UFO model.
 *
 * A vertex must be symmetric in its identical particles. So a formula is written for any renaming
 * of the legs: with the same state of the generator, leg k takes the place of leg numbers[k]. */
#ifndef AMPLANE_TESTS_ORACLE_RANDOM_STRUCTURE_H
#define AMPLANE_TESTS_ORACLE_RANDOM_STRUCTURE_H

#include "api/harness.h"

static inline bool chance(double probability) {
    return random_uniform(&generator) < probability;
}

void shuffle_numbers(int *numbers, int count);

/* The colours can make a singlet. Unless `with_epsilons`, they need none for it. */
const char *random_colour(int count, const int *colours, const int *numbers, bool with_epsilons);

/* The fermions come first. Null if the renaming makes a line join two odd or two even legs. */
const char *random_lorentz(int count, const int *spins, const int *numbers);

#endif
