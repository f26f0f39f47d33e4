/* A member of a set in LHAPDF's format lhagrid1: x f on knots in x and Q. */
#ifndef AMPLANE_PDF_GRID_H
#define AMPLANE_PDF_GRID_H

#include "pdf/axis.h"

enum { PDF_MAX_FLAVOURS = 32 };

/* Plain data with pointers into the store. All zero is none. */
typedef struct {
    KnotAxis x, q2;
    /* [column][x knot + 1][Q knot + 1], framed by zeros so that each cell has 4 x 4 neighbours. */
    const double *values;
    int32_t column_stride, x_stride;
    double second_x, last_but_one_q2; /* for extrapolation */
    double least;                     /* of the results, by ForcePositive */
    bool is_frozen_outside;
} PdfTable;

struct Info;

/* Reads a member's clean lines, and adds its header to `info`. `flavours` gets the columns' codes.
 */
PdfTable grid_parse(Store *store, struct Info *info, const char *text, const char *file,
                    IntArray *flavours);

#endif
