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
 * A table needs at least one column. `rows` may be set to anything up to layout.capacity. The
 * pointers are into the table's own memory: to read a device table on the host, copy it.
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

#define LANES_TABLE(name, FIELDS)                                                                  \
    typedef struct {                                                                               \
        size_t rows;                                                                               \
        lanes_layout layout;                                                                       \
        FIELDS(LANES_POINTER_, LANES_POINTERS_, LANES_POINTER_)                                    \
    } name;                                                                                        \
    LANES_ROW_TYPE_(name##_row, FIELDS);                                                           \
    LANES_CONST_TYPE_(name##_const, FIELDS);                                                       \
    typedef name##_row name##_const_row;                                                           \
    LANES_OF_FUNCTION_(name##_const, FIELDS, name)                                                 \
    LANES_GET_FUNCTION_(name##_const, FIELDS, LANES_ROW)                                           \
    LANES_GET_FUNCTION_(name, FIELDS, LANES_TABLE_ROW_)                                            \
    LANES_SET_FUNCTION_(name, FIELDS, LANES_TABLE_ROW_)                                            \
    LANES_HOST_DEVICE void name##_copy_row(name to, size_t i, name##_const from, size_t j) {       \
        name##_set(to, i, name##_const_get(from, j));                                              \
    }                                                                                              \
    LANES_SCHEMA_FUNCTION_(name, FIELDS)                                                           \
    LANES_HOST_FUNCTIONS_(name)                                                                    \
    LANES_EXPECT_SEMICOLON_

/* A view of some fields of `parent`, which is a table or another view; FIELDS must give each the
 * same type and length, and may not make a column of a scalar. It declares `name` and name_row,
 * with name_of(parent), name_get and name_set. */
#define LANES_VIEW(name, FIELDS, parent)                                                           \
    typedef struct {                                                                               \
        size_t rows;                                                                               \
        FIELDS(LANES_POINTER_, LANES_POINTERS_, LANES_POINTER_)                                    \
    } name;                                                                                        \
    LANES_ROW_TYPE_(name##_row, FIELDS);                                                           \
    LANES_OF_FUNCTION_(name, FIELDS, parent)                                                       \
    LANES_GET_FUNCTION_(name, FIELDS, LANES_ROW)                                                   \
    LANES_SET_FUNCTION_(name, FIELDS, LANES_ROW)                                                   \
    LANES_EXPECT_SEMICOLON_

/* The same, but read-only and so without name_set. */
#define LANES_CONST_VIEW(name, FIELDS, parent)                                                     \
    LANES_CONST_TYPE_(name, FIELDS);                                                               \
    LANES_ROW_TYPE_(name##_row, FIELDS);                                                           \
    LANES_OF_FUNCTION_(name, FIELDS, parent)                                                       \
    LANES_GET_FUNCTION_(name, FIELDS, LANES_ROW)                                                   \
    LANES_EXPECT_SEMICOLON_

/* i, checked against the rows of a table or view: t.energy[LANES_ROW(t, i)]. */
#define LANES_ROW(table, i) LANES_INDEX(i, (table).rows)

/* A lanes_rows variable, checked likewise: lanes_load_rows(t.energy, LANES_ROWS(t, rows)). */
#define LANES_ROWS(table, range)                                                                   \
    (lanes_check_range_((range).first, (range).count, (table).rows, LANES_HERE_), (range))

/* The rest is how these are made. __typeof__ keeps const right where T is a pointer. */

#define LANES_EXPECT_SEMICOLON_ static_assert(true, "")
#define LANES_NOTHING_(T, field)

#define LANES_POINTER_(T, field) __typeof__(T) *field;
#define LANES_POINTERS_(T, field, n) __typeof__(T) *field[n];
#define LANES_CONST_POINTER_(T, field) const LANES_POINTER_(T, field)
#define LANES_CONST_POINTERS_(T, field, n) const LANES_POINTERS_(T, field, n)
#define LANES_CONST_TYPE_(name, FIELDS)                                                            \
    typedef struct {                                                                               \
        size_t rows;                                                                               \
        FIELDS(LANES_CONST_POINTER_, LANES_CONST_POINTERS_, LANES_CONST_POINTER_)                  \
    } name

#define LANES_VALUE_(T, field) __typeof__(T) field;
#define LANES_VALUES_(T, field, n) __typeof__(T) field[n];
#define LANES_ROW_TYPE_(name, FIELDS)                                                              \
    typedef struct {                                                                               \
        FIELDS(LANES_VALUE_, LANES_VALUES_, LANES_NOTHING_)                                        \
    } name

/* C++ refuses to assign a pointer of another type, where C only warns. */
#ifdef __cplusplus
#define LANES_SAME_TYPE_(T, value) true
#else
#define LANES_SAME_TYPE_(T, value) __builtin_types_compatible_p(T, __typeof__(value))
#endif

#define LANES_TAKE_SCALAR_(T, field)                                                               \
    static_assert(LANES_SAME_TYPE_(T, *whole.field), #field " has another type in the parent");    \
    view.field = whole.field;
/* A column is looked up in the parent's row, which has no scalars. */
#define LANES_TAKE_(T, field)                                                                      \
    (void)sizeof(((lanes_parent_row_ *)0)->field);                                                 \
    LANES_TAKE_SCALAR_(T, field)
#define LANES_TAKE_ALL_(T, field, n)                                                               \
    static_assert(sizeof view.field == sizeof whole.field && LANES_SAME_TYPE_(T, **whole.field),   \
                  #field " has another type or length in the parent");                             \
    LANES_UNROLL for (size_t k = 0; k < (n); k++) view.field[k] = whole.field[k];
#define LANES_OF_FUNCTION_(name, FIELDS, parent)                                                   \
    LANES_HOST_DEVICE name name##_of(parent whole) {                                               \
        typedef parent##_row lanes_parent_row_ __attribute__((unused));                            \
        name view;                                                                                 \
        view.rows = whole.rows;                                                                    \
        FIELDS(LANES_TAKE_, LANES_TAKE_ALL_, LANES_TAKE_SCALAR_)                                   \
        return view;                                                                               \
    }

#define LANES_TABLE_ROW_(table, i)                                                                 \
    lanes_check_access_(i, (table).rows, (table).layout.buffer.memory == LANES_DEVICE, LANES_HERE_)

#define LANES_GET_(T, field) row.field = table.field[i];
#define LANES_GET_ALL_(T, field, n)                                                                \
    LANES_UNROLL for (size_t k = 0; k < (n); k++) row.field[k] = table.field[k][i];
#define LANES_GET_FUNCTION_(name, FIELDS, CHECKED)                                                 \
    LANES_HOST_DEVICE name##_row name##_get(name table, size_t i) {                                \
        name##_row row;                                                                            \
        i = CHECKED(table, i);                                                                     \
        FIELDS(LANES_GET_, LANES_GET_ALL_, LANES_NOTHING_)                                         \
        return row;                                                                                \
    }

#define LANES_SET_(T, field) table.field[i] = row.field;
#define LANES_SET_ALL_(T, field, n)                                                                \
    LANES_UNROLL for (size_t k = 0; k < (n); k++) table.field[k][i] = row.field[k];
#define LANES_SET_FUNCTION_(name, FIELDS, CHECKED)                                                 \
    LANES_HOST_DEVICE void name##_set(name table, size_t i, name##_row row) {                      \
        i = CHECKED(table, i);                                                                     \
        FIELDS(LANES_SET_, LANES_SET_ALL_, LANES_NOTHING_)                                         \
    }

#define LANES_FIELD_(T, field, kind, n, row_offset)                                                \
    {#field, #T, kind, sizeof(T), alignof(T), n, offsetof(lanes_table_type_, field), row_offset},
#define LANES_COLUMN_FIELD_(T, field)                                                              \
    LANES_FIELD_(T, field, LANES_FIELD_COLUMN, 1, offsetof(lanes_row_type_, field))
#define LANES_ARRAY_FIELD_(T, field, n)                                                            \
    LANES_FIELD_(T, field, LANES_FIELD_ARRAY, n, offsetof(lanes_row_type_, field))
#define LANES_SCALAR_FIELD_(T, field) LANES_FIELD_(T, field, LANES_FIELD_SCALAR, 1, 0)
#define LANES_SCHEMA_FUNCTION_(name, FIELDS)                                                       \
    LANES_HOST_ const lanes_schema *name##_schema(void) {                                          \
        typedef name lanes_table_type_;                                                            \
        typedef name##_row lanes_row_type_;                                                        \
        static const lanes_field fields[] = {                                                      \
            FIELDS(LANES_COLUMN_FIELD_, LANES_ARRAY_FIELD_, LANES_SCALAR_FIELD_)};                 \
        static const lanes_schema schema = {#name, fields, sizeof fields / sizeof *fields};        \
        return &schema;                                                                            \
    }

#define LANES_HOST_ static inline __attribute__((unused))
#define LANES_HOST_FUNCTIONS_(name)                                                                \
    LANES_HOST_ lanes_status name##_size(size_t rows, size_t alignment, size_t *bytes) {           \
        return lanes_schema_size(name##_schema(), rows, alignment, bytes);                         \
    }                                                                                              \
    LANES_HOST_ lanes_status name##_bind(name *table, lanes_buffer buffer, size_t rows,            \
                                         size_t alignment) {                                       \
        return lanes_table_bind_(name##_schema(), table, buffer, rows, alignment);                 \
    }                                                                                              \
    LANES_HOST_ lanes_status name##_allocate(name *table, lanes_memory memory, size_t rows,        \
                                             size_t alignment) {                                   \
        return lanes_table_allocate_(name##_schema(), table, memory, rows, alignment);             \
    }                                                                                              \
    LANES_HOST_ void name##_free(name *table) {                                                    \
        lanes_table_free_(name##_schema(), table);                                                 \
    }                                                                                              \
    LANES_HOST_ lanes_status name##_copy(name *to, name from, lanes_stream stream) {               \
        return lanes_table_copy_(name##_schema(), to, &from, stream);                              \
    }

#endif
