/* From a process, a run card and PDFs to bundles with their channels. */
#ifndef AMPLANE_GENERATOR_SETUP_H
#define AMPLANE_GENERATOR_SETUP_H

#include "generator/generation.h"

/* Starts with the generation's options and model. Leaves the GPU's context current, if it has one.
 */
void generation_set_up(Generation *generation, const char *process);

#endif
