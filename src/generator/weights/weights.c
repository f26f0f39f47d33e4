#include "generator/weights/weights.h"

struct WeightColumns {
    StringArray ids;
};

struct WeightWorkspace {
    const WeightColumns *columns;
};

const WeightColumns *weights_prepare(Generation *generation) {
    return NEW(&generation->arena, WeightColumns, 1);
}

size_t weights_count(const WeightColumns *columns) {
    return columns->ids.count;
}

const char *weights_id(const WeightColumns *columns, size_t column) {
    return columns->ids.items[column];
}

const char *weights_header(Arena *arena, const WeightColumns *columns) {
    (void)arena, (void)columns;
    return "";
}

WeightWorkspace *weights_workspace(Arena *arena, const WeightColumns *columns) {
    return COPY(arena, &(WeightWorkspace){columns}, 1);
}

void weights_compute(WeightWorkspace *workspace, const Record *const *records, size_t count,
                     double *ratios) {
    (void)workspace, (void)records, (void)count, (void)ratios;
}

size_t weights_most_bytes(const WeightColumns *columns) {
    (void)columns;
    return 0;
}

char *weights_put(char *at, const WeightColumns *columns, const Record *record, double weight,
                  const double *ratios) {
    (void)columns, (void)record, (void)weight, (void)ratios;
    return at;
}

size_t weights_sum_words(const WeightColumns *columns) {
    return 1 + columns->ids.count;
}

void weights_add_up(const WeightColumns *columns, const Record *const *records, size_t count,
                    const double *ratios, uint64_t *sums) {
    (void)columns, (void)records, (void)count, (void)ratios, (void)sums;
}

void weights_conclude(Generation *generation, const uint64_t *sums) {
    (void)generation, (void)sums;
}
