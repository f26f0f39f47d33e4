/* Finding LHAPDF's sets on this machine, by name or by number. Faults call fail(). */
#ifndef AMPLANE_PDF_SEARCH_H
#define AMPLANE_PDF_SEARCH_H

#include "pdf/info.h"

enum { PDF_MOST_MEMBERS = 10000 }; /* their files are numbered with four digits */

typedef struct {
    const char *name;
    int32_t member;
    const char *info, *grid; /* paths */
    const char *defaults;    /* the path of lhapdf.conf, or null */
} PdfFiles;

/* Both fail with the command that installs the set, if it is missing. */
PdfFiles pdf_find_by_name(Arena *arena, const char *name, int32_t member);
PdfFiles pdf_find_by_id(Arena *arena, int32_t id);

/* The set's metadata, over LHAPDF's defaults. */
Info pdf_info(Arena *arena, const PdfFiles *files);

#endif
