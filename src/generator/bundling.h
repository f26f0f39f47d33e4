/* Sorts a process's subprocesses, in each order of the beams, into bundles. */
#ifndef AMPLANE_GENERATOR_BUNDLING_H
#define AMPLANE_GENERATOR_BUNDLING_H

#include "generator/generation.h"

/* Needs the run card and the PDFs. Makes at least one, or fails with the cause. */
void bundles_make(Generation *generation, Outlines outlines);

#endif
