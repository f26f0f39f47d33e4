/* The planner's stages as text. */
#include "api/describe.h"

#include "amplitude/show_graph.h"
#include "codegen/show_program.h"
#include "diagrams/show_diagrams.h"

#include <stdio.h>

typedef struct {
    const amplane_process *process;
    const Member *member;
    amplane_stage stage;
    Listing listing;
} Showing;

/* The diagrams that a member shares have the particles of another, so its own are found again. */
static void show_own_diagrams(Listing *listing, const Model *model, const Subprocess *subprocess) {
    VertexTable table = {.model = model};
    vertex_table_extend(listing->arena, &table, subprocess->leg_count);
    const Diagrams diagrams = diagrams_find(listing->arena, listing->arena, &table, subprocess);
    show_diagrams(listing, model, &diagrams);
}

static void show(void *context) {
    Showing *showing = context;
    Listing *listing = &showing->listing;
    const amplane_process *process = showing->process;
    const Binding *binding = &process->bindings[showing->member->diagrams];
    const Compiled compiled = compiled_for(binding->plain->compiled, binding->entry->plan);
    SHOW(listing, "%s\n", showing->member->subprocess->name);
    if (showing->stage == AMPLANE_STAGE_DIAGRAMS)
        show_own_diagrams(listing, process->family->model, showing->member->subprocess);
    else if (showing->stage == AMPLANE_STAGE_GRAPH)
        show_graph(listing, binding->entry->plan, process->point);
    else
        show_program(listing, &compiled, binding->plain->loaded.recipe, process->point);
}

amplane_status amplane_process_show(const amplane_process *process, size_t index,
                                    amplane_stage stage, char *text, size_t capacity,
                                    size_t *length, amplane_error *error) {
    if (!process || (capacity && !text))
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process or the text is null");
    if ((unsigned)stage > AMPLANE_STAGE_PROGRAM)
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no stage %d", (int)stage);
    Arena scratch = {0};
    Showing showing = {.process = process, .stage = stage, .listing.arena = &scratch};
    amplane_status status = find_member(process, index, &showing.member, error);
    if (status == AMPLANE_OK)
        status = attempt(show, &showing, error);
    if (status == AMPLANE_OK && capacity)
        snprintf(text, capacity, "%s", showing.listing.text.items);
    if (status == AMPLANE_OK && length)
        *length = showing.listing.text.count;
    arena_clear(&scratch);
    return status;
}
