/* An event file is read or refused; and with a weight added it reads again, with that weight. */
#include "lhe/banner.h"
#include "lhe/weights.h"
#include "memory_file.h"
#include "reweight/matching/decays.h"

typedef struct {
    Arena arena;
    const amplane_model *model;
    MemoryFile file;
    Reader reader, second;
    Weights weights;
    const Event *event;
} Trial;

static void find_legs(void *context) {
    Trial *trial = context;
    Decays decays;
    Legs legs;
    decays_read(&decays, trial->reader.block.entries.items + trial->event->first_entry,
                (int)trial->event->entry_count);
    if (!decays_legs(&decays, &legs))
        return;
    REQUIRE(legs.initial_count > 0 && legs.count > legs.initial_count);
    REQUIRE(legs_text(&trial->arena, &legs, trial->model));
    for (int leg = 0; leg < legs.count; leg++)
        REQUIRE(decays_products(&decays, &legs, legs.entries[leg]) == 1u << leg);
}

static void read_banner(Trial *trial) {
    Banner banner = banner_parse(&trial->arena, trial->reader.header);
    REQUIRE(banners_agree(&trial->arena, &banner, &banner));
    FOR_EACH (line, banner.commands.lines)
        REQUIRE(options_of_real_emission(&trial->arena, line->options, line->corrections));
}

static void add_weight(void *context) {
    Trial *trial = context;
    Reader *reader = &trial->reader;
    reader_open(reader, &trial->arena, trial->file.path);
    read_banner(trial);
    trial->weights = weights_create(&trial->arena, reader, true);
    weights_add(&trial->weights, "new", "<text>\n");
    weights_write_header(&trial->weights);
    while (!reader->is_finished) {
        reader_read_block(reader, 2);
        FOR_EACH (event, reader->block.events) {
            trial->event = event;
            attempt(find_legs, trial, NULL);
            weights_write_event(&trial->weights, event, &(double){-0.25});
        }
        weights_end_block(&trial->weights);
    }
}

static void read_back(void *context) {
    Trial *trial = context;
    Reader *reader = &trial->second;
    reader_open(reader, &trial->arena, trial->file.path);
    while (!reader->is_finished) {
        reader_read_block(reader, 3);
        FOR_EACH (event, reader->block.events) {
            double value;
            REQUIRE(weights_read(&trial->weights, &reader->block, event, &value) && value == -0.25);
        }
    }
    REQUIRE(reader->event_count == trial->reader.event_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static amplane_model *model;
    if (!model)
        REQUIRE(amplane_model_load("sm", &model, NULL) == AMPLANE_OK);
    Trial trial = {.model = model, .file = memory_file(data, size)};
    if (attempt(add_weight, &trial, NULL) == AMPLANE_OK) {
        close(trial.file.descriptor);
        trial.file = memory_file(trial.weights.text.items, trial.weights.text.count);
        REQUIRE(attempt(read_back, &trial, NULL) == AMPLANE_OK);
    }
    input_close(&trial.reader.input);
    input_close(&trial.second.input);
    arena_clear(&trial.arena);
    close(trial.file.descriptor);
    return 0;
}
