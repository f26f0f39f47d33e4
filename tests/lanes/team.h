/* The execution model: rows, scratch and barriers, atomics, and the matrix product. */
#ifndef TEAM_H
#define TEAM_H

#include "precision.h"

#include <lanes/launch.h>

enum { BINS = 5 };

typedef struct {
    real sum, bins[BINS];
    int32_t kept;
} row_totals;

/* Visits each row, adds up `x`, bins it by its row number, and lists the rows where it is odd. */
typedef struct {
    size_t count;
    bool stop_early; /* each group leaves the loop in its first turn */
    const real *x;
    int32_t *visits, *odd_rows;
    row_totals *totals;
} rows_args;

/* The groups write the slots in one order, and read them in the reverse one. */
typedef enum { ANY_SCRATCH, SHARED_SCRATCH, GLOBAL_SCRATCH } scratch_kind;
typedef struct {
    scratch_kind kind;
    unsigned slots;
    real *reversed; /* [team][slot][lane] */
} scratch_args;

/* Each team fetches the same records. */
typedef struct {
    const double *data;
    ptrdiff_t record_stride, member_stride;
    unsigned members, count;
    double *fetched; /* [team][member][lane] */
} fetch_args;

/* Each row of each matrix has one spare element. */
typedef struct {
    unsigned m, n, k;
    const real *a, *b; /* [m][k + 1] and [team][k][n + 1][lane] */
    real *c;           /* [team][m][n + 1][lane] */
} product_args;

/* Takes a complex number through scratch, and reads the second four words as decimal digits. */
typedef struct {
    const uint32_t *words;
    real *parts; /* [re, im][lane] */
    uint32_t *sum;
} move_args;

LANES_DECLARE_KERNEL(move_whole);
LANES_DECLARE_KERNEL(visit_rows);
LANES_DECLARE_KERNEL(reverse_scratch);
LANES_DECLARE_KERNEL(fetch_records);
LANES_DECLARE_KERNEL(multiply);

enum { SCRATCH_THREADS = 192 }; /* the bound on reverse_scratch */

#endif
