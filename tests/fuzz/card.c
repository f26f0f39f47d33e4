/* A card is read or refused; and what was read survives writing and reading back. */
#include "fuzz.h"

#include <amplane/model.h>

#include <string.h>

static void check_round_trip(amplane_model *model) {
    static char first[1 << 20], second[sizeof first];
    if (amplane_model_write_card(model, first, sizeof first) >= sizeof first)
        return;
    REQUIRE(amplane_model_parse_card(model, first, "written", NULL) == AMPLANE_OK);
    amplane_model_write_card(model, second, sizeof second);
    REQUIRE(strcmp(first, second) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static amplane_model *original;
    if (!original)
        REQUIRE(!amplane_model_load(SOURCE_DIR "/tests/data/models/toy_susy", &original, NULL));
    char *text = strndup((const char *)data, size);
    amplane_model *model;
    REQUIRE(text && amplane_model_copy(original, &model, NULL) == AMPLANE_OK);
    amplane_error error;
    if (amplane_model_parse_card(model, text, "fuzz", &error) == AMPLANE_OK)
        check_round_trip(model);
    else
        REQUIRE(strncmp(error.message, "fuzz", 4) == 0);
    amplane_model_set(model, text, 1, NULL);
    amplane_model_free(model);
    free(text);
    return 0;
}
