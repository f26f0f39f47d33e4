/* A description is refused, or is written as a text that reads back to the same. The input also
 * serves as Fortran, whose tables are found or refused. */
#include "bridge/description.h"
#include "bridge/setup/fortran.h"
#include "memory_file.h"

#include <string.h>

typedef struct {
    Arena arena;
    const char *path, *text;
} Trial;

static void rewrite(void *context) {
    Trial *trial = context;
    const Description description = description_read(&trial->arena, trial->path);
    if (!strchr(description.model, '/')) /* a folder is counted from the file's own */
        trial->text = description_text(&trial->arena, &description);
}

static void read_fortran(void *context) {
    Trial *trial = context;
    const Fortran fortran = fortran_read(&trial->arena, "", trial->path);
    fortran_integers(&fortran, fortran_count(&fortran, "N", 1, DESCRIPTION_MAX_LEGS), "NHEL(I,1)");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const MemoryFile file = memory_file(data, size);
    Trial trial = {.path = file.path};
    attempt(read_fortran, &trial, NULL);
    attempt(rewrite, &trial, NULL);
    const char *text = trial.text;
    if (text) {
        const MemoryFile written = memory_file((const uint8_t *)text, strlen(text));
        trial.path = written.path;
        REQUIRE(attempt(rewrite, &trial, NULL) == AMPLANE_OK);
        REQUIRE(strcmp(trial.text, text) == 0);
        close(written.descriptor);
    }
    arena_clear(&trial.arena);
    close(file.descriptor);
    return 0;
}
