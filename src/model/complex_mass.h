/* The complex-mass scheme (Denner et al., Nucl. Phys. B 724 (2005) 247), with MadGraph's inputs. */
#ifndef AMPLANE_MODEL_COMPLEX_MASS_H
#define AMPLANE_MODEL_COMPLEX_MASS_H

#include "model/draft.h"

/* Gives each particle with a width the parameter CMASS_M = √(M² - iMΓ), which takes the place of
 * its mass M in couplings and derived parameters. Masses and widths keep their values. */
void make_masses_complex(Arena *arena, Draft *draft);

#endif
