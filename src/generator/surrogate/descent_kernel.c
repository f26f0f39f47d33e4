/* One step of Adam (Kingma and Ba, arXiv:1412.6980) on a batch. For CPUs: it is one team, whose
 * lanes are points on the way through the network, and units for the gradient. */
#include "generator/surrogate/network.h"

#include <stddef.h>

/* A group of points' part of the scratch. An error is the loss's derivative by a sum. */
typedef struct {
    lanes_real features[MOST_FEATURES], hidden[2 * HIDDEN_UNITS];
    lanes_real error;
} GroupState;

typedef struct {
    float errors[2][BATCH_POINTS * HIDDEN_UNITS];
    GroupState groups[];
} DescentState;

_Static_assert(sizeof(GroupState) / sizeof(lanes_real) + 2 * HIDDEN_UNITS == DESCENT_ROWS,
               "the host sizes the scratch");

/* Of Σ (s + w²/s), for an estimate s of the weight w: one that is too low costs most. The root of
 * the larger and the limits keep a few points from ruling a step. */
LANES_INLINE lanes_real loss_slope(lanes_real log_ratio, lanes_real log_weight) {
    lanes_real over = lanes_max(log_ratio, 0), under = lanes_min(over - log_ratio, 2);
    lanes_real size = lanes_exp(0.5f * lanes_max(lanes_min(log_weight + over, 1.5f), -20));
    lanes_real growth = lanes_exp(under);
    return size * (1 / growth - growth * lanes_exp(-2 * lanes_min(over, 10)));
}

LANES_INLINE void go_there_and_back(const DescentArguments *args, int first, GroupState *group,
                                    DescentState *state) {
    const NetworkWeights *weights = args->weights;
    const float *batch = args->batch + first;
    for (int i = 0; i < args->features; i++, batch += BATCH_POINTS)
        group->features[i] = lanes_load(batch);
    lanes_real value = network_value(weights, group->features, args->features, group->hidden);
    group->error = loss_slope(value - lanes_load(batch), lanes_load(batch + BATCH_POINTS));

    lanes_real errors[2][HIDDEN_UNITS];
    for (int j = 0; j < HIDDEN_UNITS; j++)
        errors[1][j] =
            group->error * weights->last[j] * activation_slope(group->hidden[HIDDEN_UNITS + j]);
    apply_weights(weights->second, 1, HIDDEN_UNITS, errors[1], HIDDEN_UNITS, errors[0]);
    for (int j = 0; j < HIDDEN_UNITS; j++)
        errors[0][j] *= activation_slope(group->hidden[j]);
    errors[0][HIDDEN_UNITS - 1] = lanes_zero();
    for (int layer = 0; layer < 2; layer++)
        for (int j = 0; j < HIDDEN_UNITS; j += 4)
            lanes_store4_floats(&state->errors[layer][first * HIDDEN_UNITS + j], HIDDEN_UNITS,
                                lanes_width(), &errors[layer][j]);
}

/* For a lane's worth of weights, from this one on. */
LANES_INLINE void adapt(const DescentArguments *args, float *weight, lanes_real gradient) {
    const ptrdiff_t place = (char *)weight - (char *)args->weights;
    float *means = (float *)((char *)args->means + place);
    float *squares = (float *)((char *)args->squares + place);
    lanes_real mean = lanes_load(means), square = lanes_load(squares);
    mean += args->mean_rate * (gradient - mean);
    square += args->square_rate * (gradient * gradient + 1e-12f - square);
    lanes_store(means, lanes_select(lanes_lt(lanes_abs(mean), 1e-20f), 0, mean));
    lanes_store(squares, square);
    lanes_store(weight, lanes_load(weight) - args->rate * mean / lanes_sqrt(square));
}

/* `inputs` are those of the first group. */
LANES_INLINE void adapt_layer(const DescentArguments *args, float *weights, int count,
                              const lanes_real *inputs, const float *errors) {
    enum { ROWS = 4, COLUMNS = 2 };
    const int width = (int)lanes_width();
    for (int i = 0; i < count; i += ROWS)
        for (int j = 0; j < HIDDEN_UNITS; j += COLUMNS * width) {
            lanes_real sums[ROWS * COLUMNS];
            LANES_UNROLL
            for (int k = 0; k < ROWS * COLUMNS; k++)
                sums[k] = lanes_zero();
            const char *group = (const char *)(inputs + i);
            for (int first = 0; first < BATCH_POINTS; first += width, group += sizeof(GroupState))
                for (int lane = 0; lane < width; lane++) {
                    const float *row = errors + (first + lane) * HIDDEN_UNITS + j;
                    LANES_UNROLL
                    for (int k = 0; k < ROWS * COLUMNS; k++)
                        sums[k] = lanes_mul_add(
                            lanes_broadcast(((const float *)group)[k / COLUMNS * width + lane]),
                            lanes_load(row + k % COLUMNS * width), sums[k]);
                }
            LANES_UNROLL
            for (int k = 0; k < ROWS * COLUMNS; k++)
                adapt(args, weights + (i + k / COLUMNS) * HIDDEN_UNITS + j + k % COLUMNS * width,
                      sums[k]);
        }
}

LANES_INLINE void adapt_result(const DescentArguments *args, float *weights, int count,
                               const lanes_real *inputs, const GroupState *groups) {
    enum { STRIDE = sizeof(GroupState) / sizeof(lanes_real) };
    const int width = (int)lanes_width();
    float gradient[MOST_FEATURES] = {0};
    for (int i = 0; i < count; i++) {
        lanes_real sum = lanes_zero();
        for (int group = 0; group < BATCH_POINTS / width; group++)
            sum = lanes_mul_add(inputs[group * STRIDE + i], groups[group].error, sum);
        gradient[i] = lanes_reduce_sum(sum);
    }
    for (int i = 0; i < count; i += width)
        adapt(args, weights + i, lanes_load(gradient + i));
}

LANES_KERNEL(descend_once, DescentArguments) {
    DescentState *state = (DescentState *)lanes_scratch(team);
    const GroupState *groups = state->groups;
    NetworkWeights *weights = args.weights;
    const int width = (int)lanes_width();
    for (int first = 0; first < BATCH_POINTS; first += width)
        go_there_and_back(&args, first, &state->groups[first / width], state);
    adapt_layer(&args, weights->first, args.features, groups->features, state->errors[0]);
    adapt_layer(&args, weights->second, HIDDEN_UNITS, groups->hidden, state->errors[1]);
    adapt_result(&args, weights->last, HIDDEN_UNITS, groups->hidden + HIDDEN_UNITS, groups);
    adapt_result(&args, weights->direct, args.features, groups->features, groups);
}
