/* A reweight card gives launches with finite values, or is refused by its name. */
#include "memory_file.h"
#include "reweight/card.h"

#include <math.h>
#include <string.h>

typedef struct {
    Arena arena;
    Input input;
    const char *path;
} Trial;

static void read_card(void *context) {
    Trial *trial = context;
    input_open(&trial->input, &trial->arena, trial->path);
    ReweightCard card = reweight_card_read(&trial->arena, &trial->input);
    REQUIRE(card.launches.count > 0);
    FOR_EACH (launch, card.launches) {
        REQUIRE(!launch->name || *launch->name);
        FOR_EACH (edit, launch->edits) {
            REQUIRE(*edit->name);
            REQUIRE(edit->is_scan ? edit->values.count > 0 : edit->values.count <= 1);
            FOR_EACH (value, edit->values)
                REQUIRE(isfinite(*value));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MemoryFile file = memory_file(data, size);
    Trial trial = {.path = file.path};
    amplane_error error;
    if (attempt(read_card, &trial, &error) != AMPLANE_OK)
        REQUIRE(strstr(error.message, file.path));
    input_close(&trial.input);
    arena_clear(&trial.arena);
    close(file.descriptor);
    return 0;
}
