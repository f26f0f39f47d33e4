/* What the declarations of <lanes/table.h> expand to. */
#ifndef LANES_TABLE_DECLARE_H
#define LANES_TABLE_DECLARE_H

/* Or gcc would follow each error in a list of fields through all the macros here. */
#pragma GCC system_header

#define LANES_TABLE_(name, FIELDS, parent)                                                         \
    LANES_ROW_TYPE_(name##_row, FIELDS);                                                           \
    typedef struct {                                                                               \
        LANES_ROW_COUNT_(name##_row)                                                               \
        lanes_layout layout;                                                                       \
        FIELDS(LANES_POINTER_, LANES_POINTERS_, LANES_POINTER_)                                    \
    } name;                                                                                        \
    LANES_CONST_TYPE_(name##_const, name##_row, FIELDS);                                           \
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

#define LANES_VIEW_(name, FIELDS, parent)                                                          \
    LANES_ROW_TYPE_(name##_row, FIELDS);                                                           \
    typedef struct {                                                                               \
        LANES_ROW_COUNT_(name##_row)                                                               \
        FIELDS(LANES_POINTER_, LANES_POINTERS_, LANES_POINTER_)                                    \
    } name;                                                                                        \
    LANES_OF_FUNCTION_(name, FIELDS, parent)                                                       \
    LANES_GET_FUNCTION_(name, FIELDS, LANES_ROW)                                                   \
    LANES_SET_FUNCTION_(name, FIELDS, LANES_ROW)                                                   \
    LANES_EXPECT_SEMICOLON_

#define LANES_CONST_VIEW_(name, FIELDS, parent)                                                    \
    LANES_ROW_TYPE_(name##_row, FIELDS);                                                           \
    LANES_CONST_TYPE_(name, name##_row, FIELDS);                                                   \
    LANES_OF_FUNCTION_(name, FIELDS, parent)                                                       \
    LANES_GET_FUNCTION_(name, FIELDS, LANES_ROW)                                                   \
    LANES_EXPECT_SEMICOLON_

#define LANES_EXPECT_SEMICOLON_ static_assert(true, "")
#define LANES_NOTHING_(T, field)

/* The pointer is never set: it lets LANES_FIELD tell columns from scalars. */
#define LANES_ROW_COUNT_(row)                                                                      \
    union {                                                                                        \
        size_t rows;                                                                               \
        row *row_type_;                                                                            \
    };

/* __typeof__ keeps const right where T is a pointer. */
#define LANES_POINTER_(T, field) __typeof__(T) *field;
#define LANES_POINTERS_(T, field, n) __typeof__(T) *field[n];
#define LANES_CONST_POINTER_(T, field) const LANES_POINTER_(T, field)
#define LANES_CONST_POINTERS_(T, field, n) const LANES_POINTERS_(T, field, n)
#define LANES_CONST_TYPE_(name, row, FIELDS)                                                       \
    typedef struct {                                                                               \
        LANES_ROW_COUNT_(row)                                                                      \
        FIELDS(LANES_CONST_POINTER_, LANES_CONST_POINTERS_, LANES_CONST_POINTER_)                  \
    } name

#define LANES_VALUE_(T, field) __typeof__(T) field;
#define LANES_VALUES_(T, field, n) __typeof__(T) field[n];
#define LANES_ROW_TYPE_(name, FIELDS)                                                              \
    typedef struct {                                                                               \
        FIELDS(LANES_VALUE_, LANES_VALUES_, LANES_NOTHING_)                                        \
    } name

/* Whether a pointer can be assigned to another. C++ refuses by itself, where C only warns. */
#ifdef __cplusplus
#define LANES_FITS_(to, from) true
#else
#define LANES_FITS_(to, from)                                                                      \
    (__builtin_types_compatible_p(__typeof__(to), __typeof__(from)) ||                             \
     __builtin_types_compatible_p(__typeof__(to), const __typeof__(*(from)) *))
#endif

#define LANES_TAKE_SCALAR_(T, field)                                                               \
    static_assert(LANES_FITS_(view.field, whole.field),                                            \
                  #field " is const or has another type in the parent");                           \
    view.field = whole.field;
/* A column is looked up in the parent's row, which has no scalars. */
#define LANES_TAKE_(T, field)                                                                      \
    (void)sizeof(((lanes_parent_row_ *)0)->field);                                                 \
    LANES_TAKE_SCALAR_(T, field)
#define LANES_TAKE_ALL_(T, field, n)                                                               \
    static_assert(sizeof view.field == sizeof whole.field &&                                       \
                      LANES_FITS_(*view.field, *whole.field),                                      \
                  #field " is const or has another type or length in the parent");                 \
    LANES_UNROLL for (size_t k = 0; k < (n); k++) view.field[k] = whole.field[k];
#define LANES_PLAIN_(T, field)                                                                     \
    {                                                                                              \
        typedef struct {                                                                           \
            char field;                                                                            \
        } lanes_one_;                                                                              \
        static_assert(offsetof(lanes_one_, field) == 0 && sizeof(lanes_one_) == 1,                 \
                      #field " is no name: write ARRAY(type, name, length)");                      \
    }
#define LANES_PLAIN_ARRAY_(T, field, n)                                                            \
    LANES_PLAIN_(T, field) static_assert((n) > 0, "the length of " #field " must be positive");
#define LANES_OF_FUNCTION_(name, FIELDS, parent)                                                   \
    LANES_HOST_DEVICE name name##_of(parent whole) {                                               \
        typedef parent##_row lanes_parent_row_ __attribute__((unused));                            \
        name view;                                                                                 \
        FIELDS(LANES_PLAIN_, LANES_PLAIN_ARRAY_, LANES_PLAIN_)                                     \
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

#define LANES_FIELD_(T, field, kind, element, n, row_offset)                                       \
    {#field,                                                                                       \
     #T,                                                                                           \
     kind,                                                                                         \
     sizeof(((lanes_table_type_ *)0)->element),                                                    \
     __alignof__(__typeof__(((lanes_table_type_ *)0)->element)),                                   \
     n,                                                                                            \
     offsetof(lanes_table_type_, field),                                                           \
     row_offset},
#define LANES_COLUMN_FIELD_(T, field)                                                              \
    LANES_FIELD_(T, field, LANES_FIELD_COLUMN, field[0], 1, offsetof(lanes_row_type_, field))
#define LANES_ARRAY_FIELD_(T, field, n)                                                            \
    LANES_FIELD_(T, field, LANES_FIELD_ARRAY, field[0][0], n, offsetof(lanes_row_type_, field))
#define LANES_SCALAR_FIELD_(T, field) LANES_FIELD_(T, field, LANES_FIELD_SCALAR, field[0], 1, 0)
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
    }                                                                                              \
    LANES_HOST_ lanes_status name##_from_rows(name *to, const name##_row *from, size_t count,      \
                                              lanes_stream stream) {                               \
        return lanes_table_from_rows_(name##_schema(), to, from, sizeof *from, count, stream);     \
    }                                                                                              \
    LANES_HOST_ lanes_status name##_to_rows(name##_row *to, name from, lanes_stream stream) {      \
        return lanes_table_to_rows_(name##_schema(), to, sizeof *to, &from, stream);               \
    }

#endif
