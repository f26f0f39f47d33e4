/* From the sums of the variations' weights to the uncertainties of the cross section. */
#ifndef AMPLANE_GENERATOR_WEIGHTS_UNCERTAINTIES_H
#define AMPLANE_GENERATOR_WEIGHTS_UNCERTAINTIES_H

#include "generator/weights/variations.h"

/* Fills the result's `variations` and `uncertainties`, from the mean weights of the events. */
void uncertainties_find(Generation *generation, const Variations *variations, double nominal,
                        const double *means);

#endif
