/* For readers that take a path. */
#ifndef AMPLANE_TESTS_FUZZ_MEMORY_FILE_H
#define AMPLANE_TESTS_FUZZ_MEMORY_FILE_H

#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    int descriptor; /* for the caller to close */
    char path[32];
} MemoryFile;

static inline MemoryFile memory_file(const void *data, size_t size) {
    MemoryFile file = {.descriptor = memfd_create("fuzz", 0)};
    REQUIRE(file.descriptor >= 0 && write(file.descriptor, data, size) == (ssize_t)size);
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

#endif
