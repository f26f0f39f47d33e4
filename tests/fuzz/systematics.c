/* The arguments of the systematics module are read or refused. What was read fits on a line of a
 * run card, and survives being read again. */
#include "fuzz.h"

#include "generator/run/systematics.h"

#include <string.h>

typedef struct {
    Arena arena;
    const char *arguments, *rewritten;
} ArgumentTrial;

static void read_arguments(void *context) {
    ArgumentTrial *trial = context;
    SystematicsRequest request = systematics_read(&trial->arena, trial->arguments);
    REQUIRE(request.pdfs.count > 0 && request.together.count > 0);
    for (int kind = 0; kind < VARY_PDF; kind++)
        REQUIRE(request.values[kind].count > 0);
    if (request.weight_format)
        weight_text(&trial->arena, request.weight_format, (double[]){1e-3, 1e3, 1, -1, 2e9, 1e9});
    trial->rewritten = request.text;
}

static void read_older_entries(void *context) {
    ArgumentTrial *trial = context;
    trial->arguments = systematics_of_syscalc(&trial->arena, "0.5 2", "None", trial->arguments);
    read_arguments(trial);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    for (int is_older = 0; is_older < 2; is_older++) {
        ArgumentTrial trial = {.arguments = text};
        if (attempt(is_older ? read_older_entries : read_arguments, &trial, NULL) == AMPLANE_OK) {
            trial.arguments = trial.rewritten;
            REQUIRE(!strpbrk(trial.arguments, "#!\r\n"));
            REQUIRE(attempt(read_arguments, &trial, NULL) == AMPLANE_OK);
            REQUIRE(strcmp(trial.arguments, trial.rewritten) == 0);
        }
        arena_clear(&trial.arena);
    }
    free(text);
    return 0;
}
