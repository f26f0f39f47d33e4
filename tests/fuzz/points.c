/* A points file gives finite momenta, or is refused by its name. */
#include "cli/points.h"
#include "memory_file.h"

#include <math.h>
#include <string.h>

enum { LEGS = 4 };

typedef struct {
    Arena arena;
    PointsReader reader;
    const char *path;
} Trial;

static void read_points(void *context) {
    Trial *trial = context;
    double momenta[4 * LEGS] = {0};
    int32_t pdg[LEGS];
    input_open(&trial->reader.input, &trial->arena, trial->path);
    while (points_read(&trial->reader, momenta, pdg))
        for (int index = 0; index < 4 * LEGS; index++)
            REQUIRE(isfinite(momenta[index]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MemoryFile file = memory_file(data, size);
    for (int demands_codes = 0; demands_codes < 2; demands_codes++) {
        Trial trial = {.reader = {.legs = LEGS, .has_codes = demands_codes}, .path = file.path};
        amplane_error error;
        if (attempt(read_points, &trial, &error) != AMPLANE_OK)
            REQUIRE(strstr(error.message, file.path));
        input_close(&trial.reader.input);
        arena_clear(&trial.arena);
    }
    close(file.descriptor);
    return 0;
}
