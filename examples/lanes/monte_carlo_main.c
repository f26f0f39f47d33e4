/* Monte Carlo integration. Usage: monte_carlo [auto|scalar|sse2|avx2|avx512|neon|cuda] */
#include "monte_carlo.h"

#include <lanes/buffer.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 10000, POINTS = 100 };

static void check(lanes_status status) {
    if (status == LANES_OK)
        return;
    fprintf(stderr, "monte_carlo: %s\n", lanes_status_message(status));
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    lanes_target target;
    check(lanes_target_parse(argc > 1 ? argv[1] : "auto", &target));

    static double results[2][ROWS];
    lanes_buffer host = {.data = results, .size = sizeof results, .memory = LANES_HOST}, work;
    check(lanes_buffer_allocate(&work, lanes_target_memory(target), sizeof results, 0));
    double *sums = work.data;
    integrate_args args = {ROWS, POINTS, .seed = 1, .sums = sums, .squares = sums + ROWS};
    check(lanes_launch_rows(&integrate, target, ROWS, &args, sizeof args, NULL));
    check(lanes_buffer_copy(host, work, NULL));
    if (target == LANES_CUDA)
        check(lanes_stream_synchronize(NULL));
    lanes_buffer_free(&work);

    double n = (double)ROWS * POINTS, mean = 0, mean_square = 0;
    for (int row = 0; row < ROWS; row++)
        mean += results[0][row] / n, mean_square += results[1][row] / n;
    double error = sqrt((mean_square - mean * mean) / (n - 1)), exact = acos(-1) / sqrt(2);
    printf("%s: %.9f +- %.4f, exactly %.9f\n", lanes_target_name(target), mean, error, exact);
    return fabs(mean - exact) < 4 * error ? EXIT_SUCCESS : EXIT_FAILURE;
}
