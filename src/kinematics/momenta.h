/* Boosts and mass shells. A momentum is E, px, py, pz, and the sign of a mass does not matter. */
#ifndef AMPLANE_KINEMATICS_MOMENTA_H
#define AMPLANE_KINEMATICS_MOMENTA_H

#include <math.h>
#include <stdbool.h>

typedef double Momentum[4];

static inline double dot3(const Momentum a, const Momentum b) {
    return a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* 0 if the momentum is not timelike. */
double mass_of(const Momentum p);

void add_up(int count, Momentum *momenta, Momentum sum);

/* The pure boost that brings the timelike `frame` to rest, and its inverse. */
void boost_to_rest(const Momentum frame, int count, Momentum *momenta);
void boost_from_rest(const Momentum frame, int count, Momentum *momenta);

/* Makes the momenta add up to `total`, by changes in proportion to their energies. */
void balance(int count, Momentum *momenta, const Momentum total);

/* Scales the three-momenta by one factor, so that on their mass shells the energies add up to
 * `energy`. False if no factor does that. */
bool scale_onto_shell(int count, Momentum *momenta, const double *masses, double energy);

#endif
