#include "run_harness.h"

#include "fuzz/memory_file.h"
#include "text/text.h"

static void clear(void *arena) {
    arena_clear(arena);
    free(arena);
}

static Arena *new_arena(void) {
    Arena *arena = calloc(1, sizeof *arena);
    free_later(clear, arena);
    return arena;
}

TestRun planned_run(const amplane_model *model, const char *process) {
    model = model ? model : load("sm", NULL);
    const amplane_process *planned = create_with(
        model, process, (amplane_options){.tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_ZERO});
    size_t count = amplane_process_subprocess_count(planned);
    Arena *arena = new_arena();
    Outline *outlines = NEW(arena, Outline, count);
    for (size_t k = 0; k < count; k++)
        outlines[k] = outline_of(arena, model, planned, k);
    return (TestRun){.arena = arena, .outlines = {outlines, count}};
}

TestRun sketched_run(int initial_legs, const int32_t *pdg) {
    Arena *arena = new_arena();
    Outline *outline = NEW(arena, Outline, 1);
    double *masses = NEW(arena, double, MOST_LEGS);
    int legs = 0;
    for (; pdg[legs]; legs++) {
        int code = abs(pdg[legs]);
        masses[legs] = code == 5 ? 4.7 : code == 6 ? 173 : code == 15 ? 1.777 : code == 23 ? 91 : 0;
    }
    outline->subprocess =
        (amplane_subprocess){.name = "sketch",
                             .pdg = arena_copy(arena, pdg, (size_t)legs, sizeof *pdg),
                             .masses = masses,
                             .legs = legs,
                             .initial_legs = initial_legs};
    return (TestRun){.arena = arena, .outlines = {outline, 1}};
}

typedef struct {
    TestRun *run;
    const char *path, *settings;
} RunRequest;

static void read_requested(void *context) {
    RunRequest *request = context;
    TestRun *run = request->run;
    StringArray settings = {0};
    char *rest = text_copy(run->arena, request->settings, strlen(request->settings));
    for (const char *setting; (setting = strtok_r(rest, ";", &rest));)
        APPEND(run->arena, settings, setting);
    APPEND(run->arena, settings, NULL);
    run->warnings.count = 0;
    run->card =
        run_card_read(run->arena, request->path, settings.items, run->outlines, &run->warnings);
}

amplane_status read_run(TestRun *run, const char *card, const char *settings,
                        amplane_error *error) {
    MemoryFile file = memory_file(card ? card : "", card ? strlen(card) : 0);
    RunRequest request = {run, card ? file.path : NULL, settings};
    amplane_status status = attempt(read_requested, &request, error);
    close(file.descriptor);
    return status;
}
