#include "pdf_harness.h"

#include "pdf_kernel.h"

#include <stdio.h>
#include <sys/stat.h>

static void release_store(void *object) {
    Store *store = object;
    store_close(store);
    arena_clear(store->arena);
    free(store->arena);
    free(store);
}

Store *test_store(void) {
    Store *store = calloc(1, sizeof *store);
    store->arena = calloc(1, sizeof *store->arena);
    free_later(release_store, store);
    check_lanes(lanes_target_parse(amplane_backend_name(backend), &store->target));
    return store;
}

typedef struct {
    const char *label;
    int32_t lhaid;
    Pdf pdf;
} Request;

static void serve(void *context) {
    Request *request = context;
    Store *store = test_store();
    request->pdf = pdf_load(store->arena, store, request->label, request->lhaid);
}

amplane_status try_pdf(const char *label, int32_t lhaid, amplane_error *error) {
    return attempt(serve, &(Request){.label = label, .lhaid = lhaid}, error);
}

Pdf load_pdf(const char *label, int32_t lhaid) {
    Request request = {.label = label, .lhaid = lhaid};
    assert_ok(attempt(serve, &request, &error));
    return request.pdf;
}

void write_pdf_file(const char *path, const char *text) {
    const char *folder = toy_pdf_install();
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        mkdir(format("%s/%.*s", folder, (int)(slash - path), path), 0777);
    FILE *file = fopen(format("%s/%s", folder, path), "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

void write_own_set(const char *info, const char *grid) {
    write_pdf_file(
        "Own/Own.info",
        format("AlphaS_Type: ipol\nAlphaS_Qs: [1, 100]\nAlphaS_Vals: [0.4, 0.1]\n%s", info));
    write_pdf_file("Own/Own_0000.dat", grid);
}

double *look_up(const Pdf *pdf, const double *x, const double *q2, size_t count) {
    Store *store = test_store();
    size_t size = count * sizeof(double), rows = PDF_MAX_FLAVOURS + 1;
    PdfLookUp args = {.table = pdf->table,
                      .alpha_s = pdf->alpha_s,
                      .columns = (unsigned)((1ull << pdf->flavours.count) - 1),
                      .count = count,
                      .x = store_copy(store, x, size),
                      .q2 = store_copy(store, q2, size),
                      .results = store_allocate(store, rows * size)};
    check_lanes(lanes_launch_rows(&pdf_look_up, store->target, count, &args, sizeof args, NULL));
    double *results = zeros(rows * size);
    store_transfer(store, results, args.results, rows * size, NULL);
    store_close(store);
    return results;
}

double xf_of(const Pdf *pdf, int32_t pdg, double x, double q) {
    int column = pdf_column(pdf, pdg);
    return column < 0 ? 0 : look_up(pdf, &x, &(double){q * q}, 1)[column];
}

double alpha_s_of(const Pdf *pdf, double q) {
    return look_up(pdf, &(double){0.1}, &(double){q * q}, 1)[PDF_MAX_FLAVOURS];
}
