/* Tables, spans and complex arrays. This file has checks off and the kernels have them on. */
#include "containers.h"
#include "harness.h"

#include <complex.h>
#include <string.h>

static void run_alone(const lanes_kernel *kernel, const void *args, size_t size) {
    lanes_config config = {.target = test_target(), .teams = 1, .groups = 1, .width = 1};
    EXPECT_OK(lanes_launch(kernel, &config, args, size));
    synchronize();
}

static void sizes_and_offsets(void) {
    size_t bytes = 0, offset = 0;
    EXPECT(hits_size(0, 0, &bytes) == LANES_OK && bytes == 2 * 128);
    EXPECT(hits_size(16, 0, &bytes) == LANES_OK && bytes == 9 * 128); /* exact multiples */
    EXPECT(hits_size(17, 0, &bytes) == LANES_OK && bytes == 11 * 128);
    EXPECT(hits_size(1, 16, &bytes) == LANES_OK && bytes == 8 * 16);
    EXPECT(lanes_schema_offset(hits_schema(), 17, 0, 2, 1, &offset) == LANES_OK && offset == 512);
    EXPECT_STATUS(lanes_schema_offset(hits_schema(), 17, 0, 2, 3, &offset), LANES_ERROR_ARGUMENT);
    EXPECT_STATUS(lanes_schema_offset(hits_schema(), 17, 0, 6, 0, &offset), LANES_ERROR_ARGUMENT);

    EXPECT_STATUS(hits_size(1, 96, &bytes), LANES_ERROR_ALIGNMENT);
    EXPECT_STATUS(hits_size(1, 8, &bytes), LANES_ERROR_ALIGNMENT); /* below lanes_cdouble's */
    EXPECT_STATUS(hits_size(SIZE_MAX / 8 + 2, 0, &bytes), LANES_ERROR_OVERFLOW); /* one column */
    EXPECT_STATUS(hits_size(SIZE_MAX / 32, 0, &bytes), LANES_ERROR_OVERFLOW);    /* their sum */
    EXPECT_STATUS(hits_size(1, SIZE_MAX / 2 + 1, &bytes), LANES_ERROR_OVERFLOW); /* the padding */
}

static void reflection_and_dump(void) {
    const lanes_schema *schema = hits_schema();
    const lanes_field *x = &schema->fields[2];
    EXPECT(schema->field_count == 6 && !strcmp(x->name, "x") && !strcmp(x->type, "float"));
    EXPECT(x->kind == LANES_FIELD_ARRAY && x->components == 3 && x->size == sizeof(float));
    EXPECT(x->table_offset == offsetof(hits, x) && x->row_offset == offsetof(hits_row, x));

    char text[1000] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    EXPECT_OK(lanes_schema_dump(schema, 8, 64, file));
    fclose(file);
    EXPECT_THAT(!strcmp(text, "hits: 8 rows, 576 bytes, aligned to 64\n"
                              "    offset      bytes  padding  field\n"
                              "         0         64        0  double energy\n"
                              "        64          4       60  int32_t run (scalar)\n"
                              "       128         32       32  float x[0]\n"
                              "       192         32       32  float x[1]\n"
                              "       256         32       32  float x[2]\n"
                              "       320          8       56  char layer\n"
                              "       384        128        0  lanes_cdouble signal\n"
                              "       512          8       56  const char * label (scalar)\n"),
                "%s", text);
}

static void binding(void) {
    static alignas(64) char bytes[2 * 576];
    lanes_buffer buffer = {.data = bytes, .size = sizeof bytes};
    hits first, second;
    EXPECT_OK(hits_bind(&first, buffer, 8, 64));
    EXPECT(first.rows == 8 && first.layout.buffer.size == 576 && (char *)first.energy == bytes);
    EXPECT((char *)first.x[2] == bytes + 256 && (char *)first.label == bytes + 512);

    EXPECT_OK(hits_bind(&second, (lanes_buffer){.data = bytes + 576, .size = 576}, 8, 64));
    EXPECT_STATUS(hits_bind(&second, (lanes_buffer){.data = bytes, .size = 575}, 8, 64),
                  LANES_ERROR_SIZE);
    EXPECT_STATUS(hits_bind(&second, (lanes_buffer){.data = bytes + 32, .size = 576}, 8, 64),
                  LANES_ERROR_ALIGNMENT);
    EXPECT_STATUS(hits_bind(&second, (lanes_buffer){.size = 576}, 8, 64), LANES_ERROR_ARGUMENT);
    EXPECT(second.rows == 0 && !second.energy && !second.x[2]);
    hits_free(&first); /* it does not own the buffer */
}

static hits_row example_row(size_t i) {
    float f = (float)i;
    return (hits_row){f + 0.5, {f, 2 * f, 3 * f}, (char)(i % 100), {f, -f}};
}

static bool is_example(hits_row row, size_t i) {
    hits_row wanted = example_row(i);
    return row.energy == wanted.energy && !memcmp(row.x, wanted.x, sizeof row.x) &&
           row.layer == wanted.layer && row.signal.im == wanted.signal.im;
}

static hits example_table(lanes_memory memory, size_t rows, size_t alignment) {
    hits table;
    EXPECT_OK(hits_allocate(&table, memory, rows, alignment));
    EXPECT((uintptr_t)table.energy % alignment == 0 && (uintptr_t)table.layer % alignment == 0);
    for (size_t i = 0; memory != LANES_DEVICE && i < table.layout.buffer.size; i++)
        EXPECT(((char *)table.layout.buffer.data)[i] == 0);
    return table;
}

static void rows_are_values(void) {
    hits t = example_table(LANES_HOST, 2, 128);
    hits_set(t, 0, example_row(0));
    hits_set(t, 1, example_row(1));
    hits_row saved = hits_get(t, 0);
    hits_copy_row(t, 0, hits_const_of(t), 1);
    hits_set(t, 1, saved);
    EXPECT(is_example(hits_get(t, 0), 1) && is_example(hits_const_get(hits_const_of(t), 1), 0));

    energies_set(energies_of(t), 1, (energies_row){9});
    EXPECT(t.energy[1] == 9 && positions_get(positions_of(hits_const_of(t)), 0).x[2] == 3);
    size_t next = 0;
    LANES_FIELD(energies_of(t), next++, energy) += 2;
    EXPECT(next == 1 && t.energy[0] == 3.5 &&
           &LANES_FIELD(hits_const_of(t), 1, x[2]) == t.x[2] + 1);
    hits_free(&t);
    EXPECT(t.rows == 0 && !t.energy);
}

/* `original` has the host table's shape and goes in one copy; the others go column by column. */
static void check_round_trip(size_t rows) {
    const lanes_memory memory = lanes_target_memory(test_target());
    hits host = example_table(memory == LANES_DEVICE ? LANES_PINNED : LANES_HOST, rows, 128);
    hits original = example_table(memory, rows, 128);
    hits reversed = example_table(memory, rows + 9, 4096), scaled = example_table(memory, rows, 16);
    for (size_t i = 0; i < rows; i++)
        hits_set(host, i, example_row(i));
    *host.run = 7;
    EXPECT_OK(hits_copy(&original, host, NULL));
    EXPECT_STATUS(hits_copy(&host, reversed, NULL), LANES_ERROR_SIZE);
    reversed.rows = rows;

    hits_const in = hits_const_of(original);
    table_args args = {in, reversed, positions_of(in), energies_of(scaled)};
    run_alone(&use_tables, &args, sizeof args);

    EXPECT_OK(hits_copy(&host, reversed, NULL));
    synchronize();
    EXPECT(host.rows == rows && *host.run == 0);
    for (size_t i = 0; i < rows; i++)
        EXPECT(is_example(hits_get(host, i), rows - 1 - i));
    EXPECT_OK(hits_copy(&host, scaled, NULL));
    synchronize();
    for (size_t i = 0; i < rows; i++)
        EXPECT(host.energy[i] == 21.0 * (double)i);
    hits_free(&host), hits_free(&original), hits_free(&reversed), hits_free(&scaled);
}

static void tables_go_to_kernels_and_back(void) {
    for (unsigned k = 0; k < EDGE_COUNTS; k++)
        check_round_trip(edge_count(k, test_width(&use_tables)));
}

static void structs_become_tables_and_back(void) {
    enum { MOST = 600 };
    static hits_row rows[MOST], back[MOST];
    for (size_t i = 0; i < MOST; i++)
        rows[i] = example_row(i);
    hits table = example_table(lanes_target_memory(test_target()), MOST - 1, 256);
    hits host = example_table(LANES_HOST, MOST - 1, 16);
    *host.run = 7;
    EXPECT_OK(hits_copy(&table, host, NULL));
    const size_t counts[] = {0, 1, 256, 257, MOST - 1};
    for (const size_t *count = counts; count < counts + COUNT_OF(counts); count++) {
        EXPECT_OK(hits_from_rows(&table, rows, *count, NULL));
        EXPECT_OK(hits_to_rows(back, table, NULL));
        EXPECT_OK(hits_copy(&host, table, NULL));
        synchronize();
        EXPECT(host.rows == *count && *host.run == 7 && back[*count].energy == 0);
        for (size_t i = 0; i < *count; i++)
            EXPECT(is_example(hits_get(host, i), i) && is_example(back[i], i));
    }
    EXPECT_STATUS(hits_from_rows(&table, rows, MOST, NULL), LANES_ERROR_SIZE);
    EXPECT_STATUS(hits_to_rows(NULL, table, NULL), LANES_ERROR_ARGUMENT);
    EXPECT_OK(hits_from_rows(&table, NULL, 0, NULL));
    hits_free(&table), hits_free(&host);
}

#define AS_TEXT(fact) #fact,
#define EXPECT_FACT(fact) EXPECT_THAT(fact, "%s", #fact);

static void span_operations(void) {
    static const char *const facts[] = {SPAN_FACTS(AS_TEXT)};
    bool holds[COUNT_OF(facts)] = {false};
    int32_t digits[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    lanes_buffer buffer = {upload(digits, sizeof digits), sizeof digits,
                           lanes_target_memory(test_target()), NULL};
    span_args args = {LANES_BUFFER_SPAN(ints, buffer), upload(holds, sizeof holds)};
    run_alone(&use_spans, &args, sizeof args);
    download(holds, args.holds, sizeof holds);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        EXPECT_THAT(holds[i], "in a kernel: %s", facts[i]);

    ints s = LANES_SPAN(ints, digits, COUNT_OF(digits));
    int calls = 0;
    SPAN_FACTS(EXPECT_FACT)
}

static void complex_arrays_are_copied(void) {
    struct {
        alignas(16) double skew;
        double complex wide[2];
        float other_skew;
        float complex narrow[2];
    } c = {0, {1 + 2 * I, 3 + 4 * I}, 0, {5 + 6 * I, 7 + 8 * I}};
    lanes_cdouble wide[2];
    lanes_cfloat narrow[2];
    lanes_cdouble_import(wide, c.wide, 2);
    lanes_cfloat_import(narrow, c.narrow, 2);
    EXPECT(wide[1].re == 3 && wide[1].im == 4 && narrow[1].re == 7 && narrow[1].im == 8);
    lanes_cdouble_export(c.wide, wide + 1, 1);
    lanes_cfloat_export(c.narrow, narrow + 1, 1);
    EXPECT(c.wide[0] == 3 + 4 * I && c.narrow[0] == 7 + 8 * I);
    lanes_cdouble_import(NULL, NULL, 0);

    EXPECT(lanes_cdouble_from(c.wide[1]).im == 4 && lanes_cfloat_from(c.narrow[1]).re == 7);
    EXPECT(lanes_cdouble_to(wide[0]) == 1 + 2 * I && lanes_cfloat_to(narrow[0]) == 5 + 6 * I);
    EXPECT(creal(lanes_cdouble_to((lanes_cdouble){1, INFINITY})) == 1); /* unlike 1 + inf * I */
}

int main(int argc, char **argv) {
    const test_case tests[] = {TEST(sizes_and_offsets),
                               TEST(reflection_and_dump),
                               TEST(binding),
                               TEST(rows_are_values),
                               TEST(tables_go_to_kernels_and_back),
                               TEST(span_operations),
                               TEST(structs_become_tables_and_back),
                               TEST(complex_arrays_are_copied)};
    return run_tests(argc, argv, tests, COUNT_OF(tests));
}
