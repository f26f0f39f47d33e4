/* Reflection: a table's fields as data, and the one rule that lays them out.
 *
 * Fields follow each other in the order declared. Each column, each component of an array column
 * and each scalar starts at a multiple of the alignment, and the size is one too, so that tables
 * can follow each other in one buffer. An alignment is a power of two no smaller than any field's
 * own, or 0 for LANES_ALIGNMENT. <lanes/table.h> declares a schema and typed forms of these
 * functions. */
#ifndef LANES_SCHEMA_H
#define LANES_SCHEMA_H

#include "buffer.h"

#include <stdio.h>

typedef enum { LANES_FIELD_COLUMN, LANES_FIELD_ARRAY, LANES_FIELD_SCALAR } lanes_field_kind;

typedef struct {
    const char *name, *type; /* as written in the declaration */
    lanes_field_kind kind;
    size_t size, alignment; /* of one element */
    size_t components;      /* 1 except in an array column */
    size_t table_offset;    /* of the field's pointers in the table's struct */
    size_t row_offset;      /* of its value in the row's struct; 0 for a scalar */
} lanes_field;

typedef struct {
    const char *name;
    const lanes_field *fields;
    size_t field_count;
} lanes_schema;

/* Where a table lives. */
typedef struct {
    lanes_buffer buffer; /* exactly the table's bytes */
    size_t capacity;     /* the rows that it was laid out for */
    size_t alignment;
} lanes_layout;

/* The bytes that a table of `rows` rows takes. */
LANES_EXTERN lanes_status lanes_schema_size(const lanes_schema *schema, size_t rows,
                                            size_t alignment, size_t *bytes);

/* Where in them a component of a field starts. */
LANES_EXTERN lanes_status lanes_schema_offset(const lanes_schema *schema, size_t rows,
                                              size_t alignment, size_t field, size_t component,
                                              size_t *offset);

/* Writes a line with the offset, size and padding of each component. */
LANES_EXTERN lanes_status lanes_schema_dump(const lanes_schema *schema, size_t rows,
                                            size_t alignment, FILE *file);

/* `table`, `to` and `from` point to the struct that the schema describes. */
LANES_EXTERN lanes_status lanes_table_bind_(const lanes_schema *schema, void *table,
                                            lanes_buffer buffer, size_t rows, size_t alignment);
LANES_EXTERN lanes_status lanes_table_allocate_(const lanes_schema *schema, void *table,
                                                lanes_memory memory, size_t rows, size_t alignment);
LANES_EXTERN void lanes_table_free_(const lanes_schema *schema, void *table);
LANES_EXTERN lanes_status lanes_table_copy_(const lanes_schema *schema, void *to, const void *from,
                                            lanes_stream stream);
LANES_EXTERN lanes_status lanes_table_from_rows_(const lanes_schema *schema, void *to,
                                                 const void *rows, size_t row_size, size_t count,
                                                 lanes_stream stream);
LANES_EXTERN lanes_status lanes_table_to_rows_(const lanes_schema *schema, void *rows,
                                               size_t row_size, const void *from,
                                               lanes_stream stream);

#endif
