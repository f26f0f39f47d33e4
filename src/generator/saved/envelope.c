#include "generator/saved/envelope.h"

#include <amplane/generate.h>
#include <errno.h>
#include <libdeflate.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zlib.h>

#define MARK "amplane-grids "
#define FIRST_LINE MARK "1\n"

enum {
    MARK_BYTES = sizeof MARK - 1,
    SEAL_BYTES = sizeof "crc32 01234567\n" - 1,
    MOST_GIGABYTES = 4
};

static const char *seal_of(Arena *arena, const char *bytes, size_t size) {
    return arena_format(arena, "crc32 %08x\n", (unsigned)libdeflate_crc32(0, bytes, size));
}

void envelope_begin(SectionWriter *writer) {
    text_format(writer->arena, &writer->text, FIRST_LINE);
}

void envelope_seal(SectionWriter *writer) {
    text_format(writer->arena, &writer->text, "%s",
                seal_of(writer->arena, writer->text.items, writer->text.count));
}

static bool has_mark(const char *bytes, size_t size) {
    return size >= MARK_BYTES && memcmp(bytes, MARK, MARK_BYTES) == 0;
}

/* A look into a pipe would take its first bytes away. */
int amplane_is_grids_file(const char *path) {
    struct stat status;
    char start[MARK_BYTES];
    bool is_regular = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    gzFile file = is_regular ? gzopen(path, "rbe") : NULL;
    if (!file)
        return 0;
    size_t size = gzfread(start, 1, sizeof start, file);
    gzclose(file);
    return has_mark(start, size);
}

typedef struct {
    Arena *arena;
    gzFile file;
    Text text;
} GridsIntake;

static void take_in(void *context) {
    enum { CHUNK = 1 << 20 };
    GridsIntake *intake = context;
    Text *text = &intake->text;
    for (int size = CHUNK; size == CHUNK && (!text->count || has_mark(text->items, text->count));) {
        if (text->count >> 30 >= MOST_GIGABYTES)
            fail(AMPLANE_ERROR_LIMIT, "the grids pass the limit of %d GB", MOST_GIGABYTES);
        size = gzread(intake->file, text_reserve(intake->arena, text, CHUNK), CHUNK);
        int cause = Z_OK;
        if (size < 0 && gzerror(intake->file, &cause) && cause == Z_ERRNO)
            fail(AMPLANE_ERROR_INPUT, "cannot read the grids: %s", strerror(errno));
        expect_sound(size >= 0, "they cannot be unpacked");
        text->count += (size_t)size;
    }
}

Text envelope_read(Arena *arena, const char *path) {
    GridsIntake intake = {arena, .file = gzopen(path, "rbe")};
    if (!intake.file)
        fail(AMPLANE_ERROR_INPUT, "cannot read the grids: %s", strerror(errno));
    amplane_error error;
    amplane_status status = attempt(take_in, &intake, &error);
    gzclose(intake.file);
    if (status != AMPLANE_OK)
        rethrow(&error);
    return intake.text;
}

Sections envelope_open(Arena *arena, const char *bytes, size_t size) {
    size_t first = strlen(FIRST_LINE);
    if (!has_mark(bytes, size))
        fail(AMPLANE_ERROR_INPUT, "these are no grids: they do not start with 'amplane-grids'");
    if (size >= first && memcmp(bytes, FIRST_LINE, first) != 0 && bytes[MARK_BYTES + 1] != '\r')
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "the grids are in a format that only a later Amplane than %s reads",
             amplane_version());
    size_t last = size - SEAL_BYTES;
    expect_sound(size >= first + SEAL_BYTES &&
                     memcmp(bytes + last, seal_of(arena, bytes, last), SEAL_BYTES) == 0,
                 "their checksum is wrong, as after a copy that was cut short or made as text");
    return sections_read(arena, bytes + first, last - first);
}
