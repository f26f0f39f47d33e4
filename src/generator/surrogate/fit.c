#include "generator/surrogate/fit.h"

#include "store/store.h"
#include "support/mix.h"

#include <stdlib.h>
#include <string.h>

enum { ONE_IN_KEPT_OUT = 6 };

/* In the logarithm. A point without weight counts as so far below a typical one. */
static const double depth = 12;

typedef double FeatureMatrix[MOST_FEATURES][MOST_FEATURES];

/* The network is fitted on uncorrelated features u of size 1, which takes far fewer steps. The
 * real ones are lower × u, once the constant comes first. */
typedef struct {
    int count, constant;
    FeatureMatrix lower;
} Whitening;

static int place_of(const Whitening *whitening, int feature) {
    return feature == whitening->constant ? 0 : feature + (feature < whitening->constant);
}

/* Cholesky's. The ridge leaves a feature that the others fix near 0. */
static void find_whitening(Whitening *whitening, const float *features, size_t points) {
    const int count = whitening->count;
    const size_t step = 1 + points / 8192, used = (points + step - 1) / step;
    double(*lower)[MOST_FEATURES] = whitening->lower;
    for (size_t point = 0; point < points; point += step) {
        double x[MOST_FEATURES];
        for (int i = 0; i < count; i++)
            x[place_of(whitening, i)] = features[point * (size_t)count + (size_t)i];
        for (int i = 0; i < count; i++)
            for (int j = 0; j <= i; j++)
                lower[i][j] += x[i] * x[j] / (double)used;
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j <= i; j++) {
            double rest = lower[i][j];
            for (int k = 0; k < j; k++)
                rest -= lower[i][k] * lower[j][k];
            lower[i][j] = i == j ? sqrt(fmax(rest, 0) + (i ? 0.03 : 0)) : rest / lower[j][j];
        }
}

static void whiten(const Whitening *whitening, const float *features, float *u, size_t stride) {
    double x[MOST_FEATURES];
    for (int i = 0; i < whitening->count; i++)
        x[place_of(whitening, i)] = features[i];
    for (int i = 0; i < whitening->count; i++) {
        for (int k = 0; k < i; k++)
            x[i] -= whitening->lower[i][k] * x[k];
        x[i] /= whitening->lower[i][i];
        u[(size_t)i * stride] = (float)x[i];
    }
}

/* One unit's weights, from those on the real features to those on u, or back. */
static void convert_unit(const Whitening *whitening, float *weights, size_t stride, bool is_back) {
    const int count = whitening->count;
    double w[MOST_FEATURES];
    for (int i = 0; i < count; i++)
        w[is_back ? i : place_of(whitening, i)] = weights[(size_t)i * stride];
    for (int i = 0; i < count && !is_back; i++) {
        w[i] *= whitening->lower[i][i];
        for (int k = i + 1; k < count; k++)
            w[i] += whitening->lower[k][i] * w[k];
    }
    for (int i = count; is_back && i-- > 0;) {
        for (int k = i + 1; k < count; k++)
            w[i] -= whitening->lower[k][i] * w[k];
        w[i] /= whitening->lower[i][i];
    }
    for (int i = 0; i < count; i++)
        weights[(size_t)i * stride] = (float)w[is_back ? place_of(whitening, i) : i];
}

static void convert(const Whitening *whitening, NetworkWeights *weights, bool is_back) {
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        convert_unit(whitening, &weights->first[unit], HIDDEN_UNITS, is_back);
    convert_unit(whitening, weights->direct, 1, is_back);
}

/* --- Batches --- */

typedef struct {
    float *numbers;
    size_t count, size; /* of one */
    int features;
} Batches;

static void run_estimate(const Surrogate *surrogate, lanes_target target, const Example *examples,
                         size_t count, float *features, double *estimates) {
    const ConeRows cones = {examples->cone, 1, sizeof *examples / sizeof(double), count};
    const EstimateArguments arguments = {surrogate, cones, features, estimates};
    check_lanes(
        lanes_launch_rows(&estimate_points, target, count, &arguments, sizeof arguments, NULL));
}

/* That of a point which is drawn by its weight, on average. */
static double typical_log(const Example *examples, size_t count) {
    double sum = 0, logs = 0;
    for (const Example *example = examples; example < examples + count; example++) {
        sum += example->magnitude;
        logs += example->magnitude > 0 ? example->magnitude * log(example->magnitude) : 0;
    }
    return logs / sum;
}

static Batches make_batches(Arena *arena, const Surrogate *surrogate, lanes_target target,
                            const Example *examples, size_t points, Whitening *whitening) {
    const size_t count = (size_t)whitening->count;
    float *features = NEW(arena, float, points *count);
    run_estimate(surrogate, target, examples, points, features, NULL);
    for (size_t k = 0; k < points * count; k++)
        features[k] = isfinite(features[k]) ? features[k] : 0;
    find_whitening(whitening, features, points);

    const double typical = typical_log(examples, points);
    Batches batches = {NULL, points / BATCH_POINTS, (count + 2) * BATCH_POINTS, whitening->count};
    batches.numbers = NEW(arena, float, batches.count *batches.size);
    for (size_t point = 0; point < points; point++) {
        float *column =
            batches.numbers + point / BATCH_POINTS * batches.size + point % BATCH_POINTS;
        const double magnitude = examples[point].magnitude;
        const double own =
            magnitude > 0 ? fmax(log(magnitude), typical - 3 * depth) : typical - depth;
        whiten(whitening, features + point * count, column, BATCH_POINTS);
        column[count * BATCH_POINTS] = (float)(own - log(examples[point].volume));
        column[(count + 1) * BATCH_POINTS] = (float)(own - typical);
    }
    return batches;
}

/* --- Descent --- */

static float random_weight(uint64_t *state, double size) {
    return (float)(size * ((double)(mix(++*state, 0) >> 11) * 0x1p-52 - 1));
}

/* With uncorrelated features, the best linear fit is their products with the logarithms. */
static void start_weights(NetworkWeights *weights, Batches batches) {
    uint64_t state = 0;
    memset(weights, 0, sizeof *weights);
    for (int j = 0; j < HIDDEN_UNITS; j++) {
        for (int i = 0; i < batches.features; i++)
            weights->first[i * HIDDEN_UNITS + j] =
                random_weight(&state, sqrt(3.0 / batches.features));
        for (int i = 0; i < HIDDEN_UNITS; i++)
            weights->second[i * HIDDEN_UNITS + j] = random_weight(&state, sqrt(3.0 / HIDDEN_UNITS));
    }
    for (int i = 0; i < batches.features; i++) {
        double sum = 0;
        for (size_t number = 0; number < batches.count; number++) {
            const float *batch = batches.numbers + number * batches.size;
            for (int point = 0; point < BATCH_POINTS; point++)
                sum += (double)batch[i * BATCH_POINTS + point] *
                       (batch[batches.features * BATCH_POINTS + point] - weights->direct[0]);
        }
        weights->direct[i] = (float)(sum / (double)(batches.count * BATCH_POINTS));
    }
}

/* The rate rises for a short while, and then falls evenly to 0. */
static void descend_through(Arena *arena, NetworkWeights *weights, Batches batches, FitPlan plan) {
    enum { ALIGNMENT = 64 };
    const double most_rate = 0.01, steps = ceil(plan.steps / BATCH_POINTS);
    char *room = NEW(arena, char, DESCENT_ROWS *BATCH_POINTS * sizeof(float) + ALIGNMENT);
    const lanes_config config = {
        .target = plan.target, .teams = 1, .scratch = room + -(uintptr_t)room % ALIGNMENT};
    DescentArguments arguments = {.features = batches.features,
                                  .weights = weights,
                                  .means = NEW(arena, NetworkWeights, 1),
                                  .squares = NEW(arena, NetworkWeights, 1)};
    for (uint64_t step = 0; step < (uint64_t)steps; step++) {
        const double done = (double)step / steps;
        arguments.batch = batches.numbers + mix(step, 1) % batches.count * batches.size;
        arguments.rate = (float)(most_rate * fmin(30 * done + 0.01, 1 - done));
        arguments.mean_rate = (float)fmax(1.0 / (double)(step + 1), 0.1);
        arguments.square_rate = (float)fmax(1.0 / (double)(step + 1), 0.01);
        check_lanes(lanes_launch(&descend_once, &config, &arguments, sizeof arguments));
        if (is_interrupted(plan.interruption))
            fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
    }
}

/* --- The margin --- */

static double find_margin(Arena *arena, const Surrogate *surrogate, lanes_target target,
                          const Example *examples, size_t count, double excess) {
    double *estimates = NEW(arena, double, count), sum = 0;
    run_estimate(surrogate, target, examples, count, NULL, estimates);
    for (size_t k = 0; k < count; k++) {
        estimates[k] = exp(estimates[k]) * examples[k].volume;
        sum += examples[k].magnitude;
    }
    double low = 0.5, high = 1e6;
    while (high > 1.01 * low) {
        double middle = sqrt(low * high), above = 0;
        for (size_t k = 0; k < count; k++)
            above += fmax(examples[k].magnitude - middle * estimates[k], 0);
        *(above <= excess * sum ? &high : &low) = middle;
    }
    return high;
}

static int compare_examples(const void *first, const void *second) {
    const Example *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

double surrogate_fit(Arena *scratch, Surrogate *surrogate, Examples examples, FitPlan plan,
                     double excess) {
    const size_t fitted =
        (examples.count - examples.count / ONE_IN_KEPT_OUT) / BATCH_POINTS * BATCH_POINTS;
    if (fitted == 0)
        return INFINITY;
    qsort(examples.items, examples.count, sizeof(Example), compare_examples);
    if (!isfinite(typical_log(examples.items, fitted)))
        return INFINITY;
    Whitening *whitening = NEW(scratch, Whitening, 1);
    whitening->count = feature_count(&surrogate->features);
    whitening->constant = surrogate->features.invariant_count + OTHER_FEATURES - 1;
    Batches batches =
        make_batches(scratch, surrogate, plan.target, examples.items, fitted, whitening);
    if (plan.starts_anew)
        start_weights(&surrogate->weights, batches);
    else
        convert(whitening, &surrogate->weights, false);
    descend_through(scratch, &surrogate->weights, batches, plan);
    convert(whitening, &surrogate->weights, true);
    return find_margin(scratch, surrogate, plan.target, examples.items + fitted,
                       examples.count - fitted, excess);
}
