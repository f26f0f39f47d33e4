/* A run card is read or refused by its place. What was read survives writing and reading back, and
 * gives cuts whose limits are numbers. */
#include "memory_file.h"

#include "generator/run/divergence.h"
#include "generator/run/scales.h"

#include <string.h>

typedef struct {
    Arena arena;
    Outline outline;
    const char *path, *text;
} CardTrial;

static void read_card(void *context) {
    CardTrial *trial = context;
    StringArray warnings = {0};
    const RunCard *card =
        run_card_read(&trial->arena, trial->path, NULL, (Outlines){&trial->outline, 1}, &warnings);
    trial->text = run_card_text(&trial->arena, card);
    Cuts cuts;
    cuts_compile(&cuts, card, &trial->outline);
    Interval masses = cuts_mass(&cuts, cuts.final_set);
    REQUIRE(masses.least >= 0 && masses.most >= 0);
    REQUIRE(scale_choice(card, &trial->outline, false).factor2 >= 0);
    check_finite(&trial->arena, &cuts, &trial->outline, card);
}

static const char *rewritten(CardTrial *trial, const void *data, size_t size) {
    MemoryFile file = memory_file(data, size);
    trial->path = file.path;
    trial->text = NULL;
    amplane_error error;
    if (attempt(read_card, trial, &error))
        REQUIRE(strstr(error.message, trial->text ? "diverges" : file.path));
    close(file.descriptor);
    return trial->text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static amplane_model *model;
    static amplane_process *process;
    if (!model) {
        REQUIRE(!amplane_model_load("sm", &model, NULL));
        REQUIRE(!amplane_process_create(model, "u g > w+ d g a, w+ > e+ ve", NULL, &process, NULL));
    }
    CardTrial trial = {0};
    trial.outline = outline_of(&trial.arena, model, process, 0);
    const char *first = rewritten(&trial, data, size);
    if (first) {
        const char *second = rewritten(&trial, first, strlen(first));
        REQUIRE(second && strcmp(first, second) == 0);
    }
    arena_clear(&trial.arena);
    return 0;
}
