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

typedef struct {
    size_t q_count;
    double *values; /* [x][Q][column] */
} Subgrid;

/* All of a member but its values. */
typedef struct {
    Reals x, q2; /* those in Q of all subgrids, one after the other */
    IntArray flavours;
    bool is_logarithmic, is_cubic, is_frozen_outside;
    double least;
} GridShape;

typedef struct {
    GridShape shape;
    ARRAY(Subgrid) subgrids;
} PdfGrid;

struct Info;

enum { MOST_GRID_BYTES = 256 << 20 };

/* Reads a member's clean lines, and adds its header to `info`. */
PdfGrid grid_parse(Arena *arena, struct Info *info, const char *text, const char *file);

/* A table that lacks only its values. */
PdfTable grid_frame(Arena *arena, Store *store, const GridShape *shape);

PdfTable grid_table(Arena *arena, Store *store, const PdfGrid *grid);

#endif
