/* gzip, a member at a time. Members that follow each other are one file (RFC 1952, section 2.2), so
 * any thread can pack any part of it. Faults call fail(). */
#ifndef AMPLANE_TEXT_PACKING_H
#define AMPLANE_TEXT_PACKING_H

#include "text/text.h"

/* One thread's. All zero is ready for use. */
typedef struct {
    struct libdeflate_compressor *compressor;
} Packer;

/* Adds a member to `packed`. Its bytes depend on `bytes` alone. */
void packer_add(Packer *packer, Arena *arena, Text *packed, const char *bytes, size_t size);

void packer_close(Packer *packer);

#endif
