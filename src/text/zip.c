/* By PKWARE's APPNOTE 6.3, section 4.3. Sizes and offsets always take the 64-bit form, so that
 * small files test what large ones need, and the time is always the earliest. */
#include "text/zip.h"

#include <string.h>
#include <zlib.h>

enum { VERSION = 45, HAS_DESCRIPTOR = 1 << 3, NEW_YEAR_1980 = 1 << 5 | 1, ZIP64_FIELD = 1 };

typedef struct {
    int bytes;
    uint64_t value;
} ZipNumber;

static void put_bytes(Zip *zip, const void *bytes, size_t size) {
    output_write(zip->output, bytes, size);
    zip->offset += size;
}

static void put_numbers(Zip *zip, const ZipNumber *number) {
    for (; number->bytes; number++)
        for (int k = 0; k < number->bytes; k++)
            put_bytes(zip, &(uint8_t){(uint8_t)(number->value >> 8 * k)}, 1);
}

#define PUT(zip, ...) put_numbers(zip, (const ZipNumber[]){__VA_ARGS__, {0, 0}})

/* What a member's own header shares with its entry in the directory. */
static void put_description(Zip *zip, const ZipMember *member, uint64_t extra_bytes) {
    PUT(zip, {2, VERSION}, {2, HAS_DESCRIPTOR}, {2, 0}, {2, 0}, {2, NEW_YEAR_1980},
        {4, member->checksum}, {4, UINT32_MAX}, {4, UINT32_MAX}, {2, strlen(member->name)},
        {2, extra_bytes});
}

static void end_member(Zip *zip) {
    if (zip->members.count == 0)
        return;
    const ZipMember *member = &zip->members.items[zip->members.count - 1];
    PUT(zip, {4, 0x08074b50}, {4, member->checksum}, {8, member->size}, {8, member->size});
}

void zip_begin_member(Zip *zip, const char *name) {
    end_member(zip);
    const ZipMember member = {.name = name, .offset = zip->offset};
    APPEND(zip->output->arena, zip->members, member);
    PUT(zip, {4, 0x04034b50});
    put_description(zip, &member, 20);
    put_bytes(zip, name, strlen(name));
    PUT(zip, {2, ZIP64_FIELD}, {2, 16}, {8, 0}, {8, 0});
}

void zip_write(Zip *zip, const void *bytes, size_t size) {
    ZipMember *member = &zip->members.items[zip->members.count - 1];
    member->checksum = (uint32_t)crc32_z(member->checksum, bytes, size);
    member->size += size;
    put_bytes(zip, bytes, size);
}

void zip_end(Zip *zip) {
    end_member(zip);
    const uint64_t start = zip->offset, count = zip->members.count;
    FOR_EACH (member, zip->members) {
        PUT(zip, {4, 0x02014b50}, {2, VERSION});
        put_description(zip, member, 28);
        /* No comment, the first disk, no attributes, and the offset in the extra field. */
        PUT(zip, {2, 0}, {2, 0}, {2, 0}, {4, 0}, {4, UINT32_MAX});
        put_bytes(zip, member->name, strlen(member->name));
        PUT(zip, {2, ZIP64_FIELD}, {2, 24}, {8, member->size}, {8, member->size},
            {8, member->offset});
    }
    /* The directory's end in 64 bits, where to find that, and its end in the old form. */
    const uint64_t end = zip->offset;
    PUT(zip, {4, 0x06064b50}, {8, 44}, {2, VERSION}, {2, VERSION}, {4, 0}, {4, 0}, {8, count},
        {8, count}, {8, end - start}, {8, start});
    PUT(zip, {4, 0x07064b50}, {4, 0}, {8, end}, {4, 1});
    PUT(zip, {4, 0x06054b50}, {2, 0}, {2, 0}, {2, UINT16_MAX}, {2, UINT16_MAX}, {4, UINT32_MAX},
        {4, UINT32_MAX}, {2, 0});
}
