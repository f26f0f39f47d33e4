/* Writes a ZIP archive of any size, uncompressed and in one pass. Faults call fail(). */
#ifndef AMPLANE_TEXT_ZIP_H
#define AMPLANE_TEXT_ZIP_H

#include "text/output.h"

typedef struct {
    const char *name;
    uint64_t offset, size;
    uint32_t checksum;
} ZipMember;

/* It starts with an open output, and the rest zero. */
typedef struct {
    Output *output;
    uint64_t offset;
    ARRAY(ZipMember) members;
} Zip;

/* Ends the member before, if any. The name must last until zip_end. */
void zip_begin_member(Zip *zip, const char *name);
void zip_write(Zip *zip, const void *bytes, size_t size);
void zip_end(Zip *zip);

#endif
