/* Random phase-space points by RAMBO: Kleiss, Stirling and Ellis, Comput. Phys. Commun. 40 (1986)
 * 359. They are flat for massless legs, and carry no weight here. */
#ifndef AMPLANE_KINEMATICS_RAMBO_H
#define AMPLANE_KINEMATICS_RAMBO_H

#include "kinematics/momenta.h"

/* Any seed is a state. */
typedef struct {
    uint64_t state;
} Random;

/* In the open interval (0, 1). */
double random_uniform(Random *random);

/* The larger of the initial and the final legs' sums of masses. */
double rambo_threshold(Kinematics kinematics);

/* Fills momenta[legs][4] in the centre-of-mass frame, with the first leg along +z or at rest. A
 * side with one leg needs `energy` to be its mass, and any other side more than its masses. */
void rambo_generate(Random *random, Kinematics kinematics, double energy, double (*momenta)[4]);

#endif
