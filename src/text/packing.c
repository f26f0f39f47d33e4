#include "text/packing.h"

#include <libdeflate.h>

/* Most of an event file is random digits, which no further search shortens much. */
enum { FASTEST_LEVEL = 1 };

void packer_add(Packer *packer, Arena *arena, Text *packed, const char *bytes, size_t size) {
    if (!packer->compressor && !(packer->compressor = libdeflate_alloc_compressor(FASTEST_LEVEL)))
        fail(AMPLANE_ERROR_MEMORY, "out of memory");
    size_t room = libdeflate_gzip_compress_bound(packer->compressor, size);
    char *at = text_reserve(arena, packed, room);
    packed->count += libdeflate_gzip_compress(packer->compressor, bytes, size, at, room);
}

void packer_close(Packer *packer) {
    libdeflate_free_compressor(packer->compressor);
    packer->compressor = NULL;
}
