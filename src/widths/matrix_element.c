#include "widths/matrix_element.h"

#include "backend/arrays.h"
#include "codegen/compile.h"

const double *matrix_elements(Arena *arena, Arena scratch[2], Backend *backend,
                              const Diagrams *diagrams, const Point *point, Quadrature points) {
    const Plan *plan = plan_build(arena, scratch, diagrams, point, (PlanOptions){0});
    const Recipe recipe = backend_recipe(backend, 0, false, (Gauge){0});
    const Compiled *compiled = compile(arena, scratch, plan, recipe);
    arena_clear(&scratch[0]);
    arena_clear(&scratch[1]);

    const size_t count = binding_size(compiled);
    double *numbers = NEW(arena, double, count);
    binding_fill(arena, compiled, point, NULL, numbers);
    amplane_batch batch = {.size = sizeof batch,
                           .count = points.count,
                           .momenta = points.momenta,
                           .values = NEW(arena, double, points.count)};
    batch_set_dense(&batch, (size_t)plan->leg_count);
    batch.legs = plan->leg_count;

    Loaded loaded;
    Routine routine;
    amplane_error error;
    if (backend_load(backend, &compiled->program, recipe, &loaded, &error) ||
        backend_bind(backend, &loaded, numbers, count, 0, &routine, &error) ||
        backend_run(backend, (Routines){.main = &routine, .is_plain = true}, &batch, &error))
        rethrow(&error);
    return batch.values;
}
