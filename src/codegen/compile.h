/* From a plan to a program, and from a parameter point to that program's numbers. */
#ifndef AMPLANE_CODEGEN_COMPILE_H
#define AMPLANE_CODEGEN_COMPILE_H

#include "amplitude/plan.h"
#include "codegen/code.h"
#include "program/recipe.h"

typedef struct {
    int mass, width;
} MassPair;

typedef struct {
    Program program;
    const Plan *plan;
    double unit;
    const uint8_t *contributes; /* by row of the helicity table */
    const CodeConstant *constants;
    ARRAY(MassPair) masses;
    IntArray running; /* the factors whose series follow the constants */
} Compiled;

Compiled *compile(Arena *arena, Arena *scratch, const Plan *plan, Recipe recipe);

/* The same program for a plan that is alike, as in amplitude/likeness.h. */
static inline Compiled compiled_for(const Compiled *compiled, const Plan *plan) {
    Compiled own = *compiled;
    own.plan = plan;
    return own;
}

/* The first half of compile(), which tells what a recipe would take. It lives in `scratch`. */
typedef struct ProgramWriter Sketch;
Sketch *compile_sketch(Arena *scratch, const Plan *plan, Recipe recipe);
Footprint sketch_footprint(const Sketch *sketch);
Effort sketch_effort(Sketch *sketch, int warps, int groups_per_warp);

size_t binding_size(const Compiled *compiled);

/* Fills binding_size() numbers. */
void binding_fill(Arena *scratch, const Compiled *compiled, const Point *point,
                  const Variation *variation, double *numbers);

#endif
