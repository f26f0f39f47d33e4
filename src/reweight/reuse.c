#include "reweight/reuse.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    Reader reader;
    size_t next; /* in the block */
} Cursor;

typedef struct {
    Arena arena;
    Cursor input, output;
    const Weights *weights;
    Tally *tally;
    bool agrees;
} Comparison;

static const Event *next_event(Cursor *cursor) {
    enum { CAPACITY = 256 };
    while (cursor->next == cursor->reader.block.events.count) {
        if (cursor->reader.is_finished)
            return NULL;
        reader_read_block(&cursor->reader, CAPACITY);
        cursor->next = 0;
    }
    return &cursor->reader.block.events.items[cursor->next++];
}

static bool are_equal(const Block *block_a, const Event *a, const Block *block_b, const Event *b) {
    return a->weight == b->weight && a->alpha_s == b->alpha_s && a->scale == b->scale &&
           a->process_id == b->process_id && a->trials == b->trials &&
           a->entry_count == b->entry_count &&
           memcmp(block_a->entries.items + a->first_entry, block_b->entries.items + b->first_entry,
                  a->entry_count * sizeof(Entry)) == 0 &&
           memcmp(block_a->motions.items + a->first_entry, block_b->motions.items + b->first_entry,
                  a->entry_count * sizeof(Motion)) == 0;
}

static void compare(void *context) {
    Comparison *comparison = context;
    Cursor *input = &comparison->input, *output = &comparison->output;
    const Weights *weights = comparison->weights;
    reader_open(&output->reader, &comparison->arena, output->path);
    if (strcmp(output->reader.header, weights->text.items) != 0)
        return;
    reader_open(&input->reader, &comparison->arena, input->path);

    double *values = NEW(&comparison->arena, double, weights->all.count);
    for (const Event *original; (original = next_event(input));) {
        const Event *written = next_event(output);
        if (!written ||
            !are_equal(&input->reader.block, original, &output->reader.block, written) ||
            !weights_read(weights, &output->reader.block, written, values))
            return;
        tally_add(comparison->tally, written, values);
    }
    comparison->agrees = !next_event(output);
}

bool is_regular_file(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool output_is_complete(const char *input, const char *output, const Weights *weights,
                        Tally *tally) {
    if (!is_regular_file(input) || !is_regular_file(output))
        return false;
    Comparison comparison = {.input.path = input, .output.path = output};
    comparison.weights = weights;
    comparison.tally = tally;
    attempt(compare, &comparison, NULL);
    input_close(&comparison.input.reader.input);
    input_close(&comparison.output.reader.input);
    arena_clear(&comparison.arena);
    return comparison.agrees;
}
