/* What a set says of its members, and the uncertainty that they span. Faults call fail(). */
#ifndef AMPLANE_PDF_SET_H
#define AMPLANE_PDF_SET_H

#include "pdf/search.h"

typedef struct {
    const char *name, *description;
    const char *error_type; /* in lower case, such as "hessian+as" */
    double confidence;      /* of its errors, from 0 to 1 */
    int32_t first_id;       /* 0 for none */
    int32_t size;
} PdfSet;

PdfSet pdf_set_of(Arena *arena, const PdfFiles *files);

typedef struct {
    double central, up, down;
} PdfSpread;

/* One standard deviation of a quantity that has `values` for the members, by LHAPDF's rules. False
 * if the set has no known way to combine them. */
bool pdf_spread(const PdfSet *set, const double *values, PdfSpread *spread);

#endif
