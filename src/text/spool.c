#include "text/spool.h"

#include "text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void check(const Spool *spool, bool is_done) {
    if (!is_done)
        fail(AMPLANE_ERROR_INPUT, "cannot write %s: %s", spool->name, strerror(errno));
}

void spool_open(Spool *spool, const Output *output) {
    *spool = (Spool){.name = output->name};
    char *path =
        arena_format(output->arena, "%s.amplane-XXXXXX",
                     output->target ? folder_of(output->arena, output->target) : P_tmpdir "/");
    const int descriptor = mkostemp(path, O_CLOEXEC);
    check(spool, descriptor >= 0);
    unlink(path);
    if (!(spool->file = fdopen(descriptor, "w+b")))
        close(descriptor);
    check(spool, spool->file);
}

void spool_write(Spool *spool, const void *bytes, size_t size) {
    check(spool, fwrite(bytes, 1, size, spool->file) == size);
}

void spool_rewind(Spool *spool) {
    check(spool, fseek(spool->file, 0, SEEK_SET) == 0);
}

void spool_read(Spool *spool, void *bytes, size_t size) {
    check(spool, fread(bytes, 1, size, spool->file) == size);
}

void spool_close(Spool *spool) {
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
}
