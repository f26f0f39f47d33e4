/* Grids are refused, or give a generator whose maps the kernels can run. The input is a file
 * without its checksum, since any change would otherwise end there. */
#include "fuzz.h"

#include "generator/saved/envelope.h"

#include <amplane/generate.h>

/* A changed process or a retraining may take any time. */
static int has_had_enough(void *calls_left) {
    return --*(int *)calls_left < 0;
}

static int check_points(void *context, const amplane_events *points) {
    (void)context;
    REQUIRE(points->count > 0 && points->legs > points->initial_legs);
    return 0;
}

static void try_grids(void *context) {
    SectionWriter *writer = context;
    envelope_seal(writer);
    int calls_left = 2000;
    amplane_options engine = {
        .size = sizeof engine, .is_interrupted = has_had_enough, .context = &calls_left};
    amplane_generator_options options = {.size = sizeof options,
                                         .engine = &engine,
                                         .seed = 1,
                                         .grids_bytes = writer->text.items,
                                         .grids_size = writer->text.count};
    amplane_generator *generator;
    amplane_error error;
    if (amplane_generator_create(NULL, NULL, &options, &generator, &error)) {
        REQUIRE(!generator && *error.message);
        return;
    }
    calls_left = 20;
    amplane_generator_points(generator, 500, 0, check_points, NULL, NULL);
    amplane_generator_free(generator);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    SectionWriter writer = {.arena = &arena};
    text_add(&arena, &writer.text, (const char *)data, (const char *)data + size);
    REQUIRE(attempt(try_grids, &writer, NULL) == AMPLANE_OK);
    arena_clear(&arena);
    return 0;
}
