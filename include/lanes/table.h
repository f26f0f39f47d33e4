/* Tables: a struct of arrays in one buffer, from one declaration.
 *
 *     #define HITS(COLUMN, ARRAY, SCALAR) \
 *         COLUMN(double, energy) ARRAY(float, x, 3) SCALAR(int, run)
 *
 *     LANES_TABLE(hits, HITS);
 *
 * declares these types, which are cheap to copy and go to a kernel by value:
 *
 *     hits        { size_t rows; lanes_layout layout; double *energy; float *x[3]; int *run; }
 *     hits_const  { size_t rows; const double *energy; const float *x[3]; const int *run; }
 *     hits_row    { double energy; float x[3]; }, which is also hits_const_row
 *
 * A table needs at least one column, and no field may be called `rows` or `layout`.
 * `rows` may be set to anything up to layout.capacity. The pointers are into the table's own
 * memory: to read a device table on the host, copy it.
 *
 * For the host, with alignments as in <lanes/schema.h>:
 *
 *     lanes_status hits_size(size_t rows, size_t alignment, size_t *bytes);
 *     lanes_status hits_bind(hits *, lanes_buffer, size_t rows, size_t alignment);
 *         Lays the table over the start of a buffer, which must be large enough and aligned. The
 *         buffer stays the caller's, and is not written.
 *     lanes_status hits_allocate(hits *, lanes_memory, size_t rows, size_t alignment);
 *         A table of zeros, padding included. After a failure, this and hits_bind leave it empty.
 *     void hits_free(hits *);
 *     lanes_status hits_copy(hits *to, hits from, lanes_stream);
 *         Copies the rows and the scalars as lanes_buffer_copy does, and sets to->rows. It is a
 *         single copy if the capacities and the alignments agree.
 *     lanes_status hits_from_rows(hits *to, const hits_row *from, size_t count, lanes_stream);
 *     lanes_status hits_to_rows(hits_row *to, hits from, lanes_stream);
 *         Convert an array of structs on the host, and leave the scalars alone. The first sets
 *         to->rows. A device's table is copied on the stream, and they wait for that.
 *     const lanes_schema *hits_schema(void);
 *
 * For the host and the device:
 *
 *     hits_row hits_get(hits, size_t i);
 *     void hits_set(hits, size_t i, hits_row);
 *     void hits_copy_row(hits to, size_t i, hits_const from, size_t j);
 *     hits_const hits_const_of(hits);
 *     hits_row hits_const_get(hits_const, size_t i);
 *
 * These check the row as <lanes/check.h> describes, and report the line of the declaration. Given a
 * `hits`, they also catch the host using a device's table. */
#ifndef LANES_TABLE_H
#define LANES_TABLE_H

#include "check.h"
#include "schema.h"
#include "table/declare.h"
#include "table/proofread.h"

#define LANES_TABLE(name, FIELDS) LANES_PROOFREAD_(LANES_TABLE_, name, FIELDS, )

/* A view of some fields of `parent`, which is a table or another view; FIELDS must give each the
 * same type and length, and may not make a column of a scalar. It declares `name` and name_row,
 * with name_of(parent), name_get and name_set. */
#define LANES_VIEW(name, FIELDS, parent) LANES_PROOFREAD_(LANES_VIEW_, name, FIELDS, parent)

/* The same, but read-only and so without name_set. */
#define LANES_CONST_VIEW(name, FIELDS, parent)                                                     \
    LANES_PROOFREAD_(LANES_CONST_VIEW_, name, FIELDS, parent)

/* One field of row i of a table or view, checked, as an lvalue: LANES_FIELD(t, i, x[2]) += 1. It
 * refuses a scalar, and an array without its subscript. */
#define LANES_FIELD(table, i, field)                                                               \
    (*((void)sizeof(&(table).row_type_->field - (table).field),                                    \
       (table).field + LANES_ROW(table, i)))

/* i, checked against the rows of a table or view: t.energy[LANES_ROW(t, i)]. */
#define LANES_ROW(table, i) LANES_INDEX(i, (table).rows)

/* A lanes_rows variable, checked likewise: lanes_load_rows(t.energy, LANES_ROWS(t, rows)). */
#define LANES_ROWS(table, range)                                                                   \
    (lanes_check_range_((range).first, (range).count, (table).rows, LANES_HERE_), (range))

#endif
