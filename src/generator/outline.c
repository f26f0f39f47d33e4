#include "generator/outline.h"

Outline outline_of(Arena *arena, const amplane_model *model, const amplane_process *process,
                   size_t number) {
    Outline outline = {model, process, (int32_t)number, {.size = sizeof outline.subprocess}, {0}};
    amplane_error error;
    if (amplane_process_subprocess(process, number, &outline.subprocess, &error))
        rethrow(&error);
    outline.propagators.count = outline.propagators.capacity = outline.subprocess.propagator_count;
    outline.propagators.items = NEW(arena, amplane_propagator, outline.propagators.count);
    for (size_t index = 0; index < outline.propagators.count; index++) {
        amplane_propagator *propagator = &outline.propagators.items[index];
        propagator->size = sizeof *propagator;
        amplane_process_propagator(process, number, index, propagator, NULL);
    }
    return outline;
}
