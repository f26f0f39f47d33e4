/* Tables. Size, offsets, binding, copying and the dump all come from one walk over the fields. */
#include <lanes/schema.h>

#include <string.h>

/* How every table's struct begins. */
typedef struct {
    size_t rows;
    lanes_layout layout;
} table_head;

/* One component of one field, and where it lies. */
typedef struct {
    const lanes_schema *schema;
    size_t rows, alignment;
    const lanes_field *field;
    size_t component;
    size_t offset, bytes;
    size_t end; /* after the padding; SIZE_MAX once it has overflowed */
} field_cursor;

static size_t bytes_of(const lanes_field *field, size_t rows) {
    size_t bytes, count = field->kind == LANES_FIELD_SCALAR ? 1 : rows;
    return __builtin_mul_overflow(count, field->size, &bytes) ? SIZE_MAX : bytes;
}

static field_cursor before_first(const lanes_schema *schema, size_t rows, size_t alignment) {
    return (field_cursor){schema, rows, alignment ? alignment : LANES_ALIGNMENT, .field = NULL};
}

static bool advance(field_cursor *at) {
    if (!at->field) {
        at->field = at->schema->fields;
    } else if (++at->component == at->field->components) {
        at->field++;
        at->component = 0;
    }
    if (at->field == at->schema->fields + at->schema->field_count)
        return false;
    at->offset = at->end;
    at->bytes = bytes_of(at->field, at->rows);
    if (__builtin_add_overflow(at->end, at->bytes, &at->end) ||
        __builtin_add_overflow(at->end, -at->bytes & (at->alignment - 1), &at->end))
        at->end = SIZE_MAX;
    return true;
}

lanes_status lanes_schema_size(const lanes_schema *schema, size_t rows, size_t alignment,
                               size_t *bytes) {
    if (!schema || !bytes)
        return LANES_ERROR_ARGUMENT;
    if (alignment & (alignment - 1))
        return LANES_ERROR_ALIGNMENT;
    field_cursor at = before_first(schema, rows, alignment);
    while (advance(&at))
        if (at.alignment < at.field->alignment)
            return LANES_ERROR_ALIGNMENT;
    if (at.end > PTRDIFF_MAX)
        return LANES_ERROR_OVERFLOW;
    *bytes = at.end;
    return LANES_OK;
}

lanes_status lanes_schema_offset(const lanes_schema *schema, size_t rows, size_t alignment,
                                 size_t field, size_t component, size_t *offset) {
    size_t size;
    lanes_status status = lanes_schema_size(schema, rows, alignment, &size);
    if (status != LANES_OK)
        return status;
    for (field_cursor at = before_first(schema, rows, alignment); offset && advance(&at);)
        if ((size_t)(at.field - schema->fields) == field && at.component == component) {
            *offset = at.offset;
            return LANES_OK;
        }
    return LANES_ERROR_ARGUMENT;
}

lanes_status lanes_schema_dump(const lanes_schema *schema, size_t rows, size_t alignment,
                               FILE *file) {
    size_t size;
    lanes_status status =
        file ? lanes_schema_size(schema, rows, alignment, &size) : LANES_ERROR_ARGUMENT;
    if (status != LANES_OK)
        return status;
    field_cursor at = before_first(schema, rows, alignment);
    fprintf(file, "%s: %zu rows, %zu bytes, aligned to %zu\n", schema->name, rows, size,
            at.alignment);
    fprintf(file, "%10s %10s %8s  field\n", "offset", "bytes", "padding");
    while (advance(&at)) {
        fprintf(file, "%10zu %10zu %8zu  %s %s", at.offset, at.bytes, at.end - at.offset - at.bytes,
                at.field->type, at.field->name);
        if (at.field->kind == LANES_FIELD_ARRAY)
            fprintf(file, "[%zu]", at.component);
        fputs(at.field->kind == LANES_FIELD_SCALAR ? " (scalar)\n" : "\n", file);
    }
    return LANES_OK;
}

/* A table's struct is of a type unknown here, so it is read and written as bytes. */
static table_head head_of(const void *table) {
    table_head head;
    memcpy(&head, table, sizeof head);
    return head;
}

static void lay_out(const lanes_schema *schema, void *table, lanes_layout layout) {
    field_cursor at = before_first(schema, layout.capacity, layout.alignment);
    layout.alignment = at.alignment;
    memcpy(table, &(table_head){layout.capacity, layout}, sizeof(table_head));
    while (advance(&at)) {
        char *pointer = layout.buffer.data ? (char *)layout.buffer.data + at.offset : NULL;
        memcpy((char *)table + at.field->table_offset + at.component * sizeof pointer, &pointer,
               sizeof pointer);
    }
}

static void make_empty(const lanes_schema *schema, void *table) {
    lay_out(schema, table, (lanes_layout){.capacity = 0});
}

lanes_status lanes_table_bind_(const lanes_schema *schema, void *table, lanes_buffer buffer,
                               size_t rows, size_t alignment) {
    if (!table)
        return LANES_ERROR_ARGUMENT;
    make_empty(schema, table);
    size_t size;
    lanes_status status = lanes_schema_size(schema, rows, alignment, &size);
    if (status != LANES_OK)
        return status;
    if (buffer.size < size)
        return LANES_ERROR_SIZE;
    if (!buffer.data && size != 0)
        return LANES_ERROR_ARGUMENT;
    if ((uintptr_t)buffer.data % (alignment ? alignment : LANES_ALIGNMENT))
        return LANES_ERROR_ALIGNMENT;
    lay_out(schema, table,
            (lanes_layout){{buffer.data, size, buffer.memory, NULL}, rows, alignment});
    return LANES_OK;
}

/* It waits for the device, since the caller's streams need not wait for the default one. */
static lanes_status fill_with_zeros(lanes_buffer buffer) {
    if (buffer.size == 0)
        return LANES_OK;
    if (buffer.memory != LANES_DEVICE) {
        memset(buffer.data, 0, buffer.size);
        return LANES_OK;
    }
    lanes_status status = lanes_device_fill(buffer.data, 0, buffer.size, NULL);
    return status == LANES_OK ? lanes_stream_synchronize(NULL) : status;
}

lanes_status lanes_table_allocate_(const lanes_schema *schema, void *table, lanes_memory memory,
                                   size_t rows, size_t alignment) {
    if (!table)
        return LANES_ERROR_ARGUMENT;
    make_empty(schema, table);
    size_t size;
    lanes_buffer buffer = {0};
    lanes_status status = lanes_schema_size(schema, rows, alignment, &size);
    if (status == LANES_OK)
        status = lanes_buffer_allocate(&buffer, memory, size, alignment);
    if (status == LANES_OK)
        status = fill_with_zeros(buffer);
    if (status == LANES_OK)
        lay_out(schema, table, (lanes_layout){buffer, rows, alignment});
    else
        lanes_buffer_free(&buffer);
    return status;
}

void lanes_table_free_(const lanes_schema *schema, void *table) {
    if (!table)
        return;
    lanes_buffer buffer = head_of(table).layout.buffer;
    lanes_buffer_free(&buffer);
    make_empty(schema, table);
}

static lanes_status copy_by_component(const lanes_schema *schema, lanes_layout to,
                                      lanes_layout from, size_t rows, bool with_scalars,
                                      lanes_stream stream) {
    field_cursor target = before_first(schema, to.capacity, to.alignment);
    field_cursor source = before_first(schema, from.capacity, from.alignment);
    lanes_status status = LANES_OK;
    while (status == LANES_OK && advance(&target) && advance(&source)) {
        size_t bytes = bytes_of(source.field, rows);
        bool is_wanted = with_scalars || source.field->kind != LANES_FIELD_SCALAR;
        if (!is_wanted || bytes == 0 || from.buffer.size == 0)
            continue;
        if (to.buffer.size == 0)
            return LANES_ERROR_SIZE;
        status = lanes_buffer_copy(
            (lanes_buffer){(char *)to.buffer.data + target.offset, bytes, to.buffer.memory, NULL},
            (lanes_buffer){(char *)from.buffer.data + source.offset, bytes, from.buffer.memory,
                           NULL},
            stream);
    }
    return status;
}

lanes_status lanes_table_copy_(const lanes_schema *schema, void *to, const void *from,
                               lanes_stream stream) {
    if (!to)
        return LANES_ERROR_ARGUMENT;
    lanes_layout target = head_of(to).layout, source = head_of(from).layout;
    size_t rows = head_of(from).rows;
    if (rows > source.capacity || rows > target.capacity)
        return LANES_ERROR_SIZE;
    bool alike = target.capacity == source.capacity && target.alignment == source.alignment;
    lanes_status status = alike ? lanes_buffer_copy(target.buffer, source.buffer, stream)
                                : copy_by_component(schema, target, source, rows, true, stream);
    if (status == LANES_OK)
        memcpy((char *)to + offsetof(table_head, rows), &rows, sizeof rows);
    return status;
}

/* An array of row structs, and which way it is converted. */
typedef struct {
    char *data;
    size_t size, count;
    bool is_source;
} row_array;

static inline void copy_strided(char *to, size_t to_step, const char *from, size_t from_step,
                                size_t size, size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

/* With a constant size, each memcpy is a load and a store. */
static void copy_elements(char *to, size_t to_step, const char *from, size_t from_step, size_t size,
                          size_t count) {
    switch (size) {
    case 1: copy_strided(to, to_step, from, from_step, 1, count); break;
    case 2: copy_strided(to, to_step, from, from_step, 2, count); break;
    case 4: copy_strided(to, to_step, from, from_step, 4, count); break;
    case 8: copy_strided(to, to_step, from, from_step, 8, count); break;
    default: copy_strided(to, to_step, from, from_step, size, count);
    }
}

/* In blocks of rows that stay in the cache while their fields are taken in turn. */
static void convert_on_host(const lanes_schema *schema, lanes_layout table, row_array rows) {
    enum { BLOCK = 256 };
    for (size_t first = 0; first < rows.count; first += BLOCK) {
        size_t count = rows.count - first < BLOCK ? rows.count - first : BLOCK;
        for (field_cursor at = before_first(schema, table.capacity, table.alignment);
             advance(&at);) {
            if (at.field->kind == LANES_FIELD_SCALAR)
                continue;
            size_t size = at.field->size;
            char *column = (char *)table.buffer.data + at.offset + first * size;
            char *member =
                rows.data + first * rows.size + at.field->row_offset + at.component * size;
            if (rows.is_source)
                copy_elements(column, size, member, rows.size, size, count);
            else
                copy_elements(member, rows.size, column, size, size, count);
        }
    }
}

/* By way of a table on the host. */
static lanes_status convert_on_device(const lanes_schema *schema, lanes_layout table,
                                      row_array rows, lanes_stream stream) {
    lanes_layout host = {.capacity = rows.count, .alignment = table.alignment};
    size_t size;
    lanes_status status = lanes_schema_size(schema, rows.count, host.alignment, &size);
    if (status == LANES_OK)
        status = lanes_buffer_allocate(&host.buffer, LANES_HOST, size, 0);
    if (status != LANES_OK)
        return status;
    if (rows.is_source)
        convert_on_host(schema, host, rows);
    status = rows.is_source ? copy_by_component(schema, table, host, rows.count, false, stream)
                            : copy_by_component(schema, host, table, rows.count, false, stream);
    lanes_status waited = lanes_stream_synchronize(stream);
    if (status == LANES_OK)
        status = waited;
    if (status == LANES_OK && !rows.is_source)
        convert_on_host(schema, host, rows);
    lanes_buffer_free(&host.buffer);
    return status;
}

static lanes_status convert(const lanes_schema *schema, lanes_layout table, row_array rows,
                            lanes_stream stream) {
    if (rows.count > table.capacity)
        return LANES_ERROR_SIZE;
    if (rows.count == 0)
        return LANES_OK;
    if (!rows.data)
        return LANES_ERROR_ARGUMENT;
    if (table.buffer.memory == LANES_DEVICE)
        return convert_on_device(schema, table, rows, stream);
    convert_on_host(schema, table, rows);
    return LANES_OK;
}

lanes_status lanes_table_from_rows_(const lanes_schema *schema, void *to, const void *rows,
                                    size_t row_size, size_t count, lanes_stream stream) {
    if (!to)
        return LANES_ERROR_ARGUMENT;
    row_array source = {(char *)rows, row_size, count, true};
    lanes_status status = convert(schema, head_of(to).layout, source, stream);
    if (status == LANES_OK)
        memcpy((char *)to + offsetof(table_head, rows), &count, sizeof count);
    return status;
}

lanes_status lanes_table_to_rows_(const lanes_schema *schema, void *rows, size_t row_size,
                                  const void *from, lanes_stream stream) {
    table_head head = head_of(from);
    return convert(schema, head.layout, (row_array){rows, row_size, head.rows, false}, stream);
}
