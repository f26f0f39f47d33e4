/* Peaks that are too narrow for double precision. */
#ifndef AMPLANE_GENERATOR_WIDTHS_H
#define AMPLANE_GENERATOR_WIDTHS_H

#include "generator/generation.h"

/* A chain's tiny widths are raised, as in MadEvent. Returns whether any was. */
bool widen_resonances(Generation *generation, Outlines outlines);

/* The factor that undoes that in a subprocess's cross section. */
double width_correction(const Generation *generation, const Outline *outline);

/* Refuses such a peak outside a chain, where the factor would scale all else too. */
void check_peaks(const Generation *generation, const Poles *poles);

#endif
