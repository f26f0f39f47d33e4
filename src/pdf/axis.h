/* The knots of a table along x or Q^2, prepared so that a kernel finds a cell in a step or two. */
#ifndef AMPLANE_PDF_AXIS_H
#define AMPLANE_PDF_AXIS_H

#include "store/store.h"

#include <stdbool.h>

/* Cell k lies from knot k up to knot k + 1. Positive reals are ordered as their bits are, so the
 * leading bits name a bucket, and only the few cells that meet it are searched. */
typedef struct {
    double first, last;
    const double *starts; /* of the cells, followed by infinities */
    const int32_t *guide; /* each bucket's first cell */
    uint64_t first_bits;
    unsigned bucket_shift;
    int32_t first_step; /* of the bisection: a power of two, or 0 */

    /* Four for each cell: the coordinate of its start, its width, and that over twice the width of
     * the cell before, and after. A ratio is 0 where the slope is one-sided. */
    const double *cells;
    int32_t cell_count;
    bool is_logarithmic; /* the coordinate is the logarithm, or else the variable itself */
} KnotAxis;

typedef struct {
    double *items;
    size_t count;
} Reals;

/* Fails unless the knots are positive and ascend. An inner one may repeat, and so split the axis.
 * `what` begins the message. */
void check_knots(Reals knots, const char *what);

/* Of checked knots. Unless `is_cubic`, every slope is one-sided. */
KnotAxis axis_make(Arena *arena, Store *store, Reals knots, bool is_logarithmic, bool is_cubic);

#endif
