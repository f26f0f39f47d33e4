/* A subprocess as the generator sees it, through the library's public interface. */
#ifndef AMPLANE_GENERATOR_OUTLINE_H
#define AMPLANE_GENERATOR_OUTLINE_H

#include "kinematics/momenta.h"
#include "support/arena.h"

#include <amplane/process.h>

typedef struct {
    const amplane_model *model;
    const amplane_process *process;
    int32_t number;
    amplane_subprocess subprocess;
    ARRAY(amplane_propagator) propagators;
} Outline;

typedef struct {
    const Outline *items;
    size_t count;
} Outlines;

Outline outline_of(Arena *arena, const amplane_model *model, const amplane_process *process,
                   size_t number);

static inline Kinematics outline_kinematics(const Outline *outline) {
    return (Kinematics){outline->subprocess.legs, outline->subprocess.initial_legs,
                        outline->subprocess.masses};
}

#endif
