/* Many members at once, in the host's memory. Those with the same knots lie side by side, so one
 * search serves them all and they can run along lanes. Faults call fail(). */
#ifndef AMPLANE_PDF_MEMBERS_H
#define AMPLANE_PDF_MEMBERS_H

#include "pdf/alpha_s.h"
#include "pdf/grid.h"
#include "pdf/search.h"

typedef struct {
    PdfTable frame;
    /* As PdfTable.values, but that each is `count` values in a row, and that LANES_MAX_WIDTH zeros
     * follow. The files have no more digits than a float. */
    const float *values;
    size_t count;
} MemberTable;

/* Where to find a member. */
typedef struct {
    int32_t table, position, alpha_s;
} MemberPlace;

typedef struct {
    IntArray flavours; /* each column's PDG code. What a member lacks is zero. */
    ARRAY(MemberTable) tables;
    ARRAY(AlphaSTable) alpha_s; /* the distinct ones */
    MemberPlace *places;        /* in the order of the files */
} PdfMembers;

/* The first member gets a table of its own, for those who need it more often than the rest. */
PdfMembers members_load(Arena *arena, const PdfFiles *files, size_t count, IntArray flavours,
                        int threads);

#endif
