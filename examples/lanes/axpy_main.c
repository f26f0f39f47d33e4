/* A first kernel. Usage: axpy [auto|scalar|sse2|avx2|avx512|neon|cuda] */
#include "axpy.h"

#include <lanes/buffer.h>

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1001 };

static void check(lanes_status status) {
    if (status == LANES_OK)
        return;
    fprintf(stderr, "axpy: %s\n", lanes_status_message(status));
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    lanes_target target = lanes_kernel_best_target(&axpy);
    if (argc > 1)
        check(lanes_target_parse(argv[1], &target));

    static double xy[2][COUNT];
    for (int i = 0; i < COUNT; i++)
        xy[0][i] = i, xy[1][i] = 1;

    /* A CPU could work on xy itself. The copy lets the same lines serve a GPU. */
    lanes_buffer host = {.data = xy, .size = sizeof xy, .memory = LANES_HOST}, work;
    check(lanes_buffer_allocate(&work, lanes_target_memory(target), sizeof xy, 0));
    check(lanes_buffer_copy(work, host, NULL));

    double *data = work.data;
    axpy_args args = {.count = COUNT, .a = 2, .x = data, .y = data + COUNT};
    check(lanes_launch_rows(&axpy, target, COUNT, &args, sizeof args, NULL));

    check(lanes_buffer_copy(host, work, NULL));
    if (target == LANES_CUDA)
        check(lanes_stream_synchronize(NULL));
    lanes_buffer_free(&work);

    printf("%s: y[%d] = %g\n", lanes_target_name(target), COUNT - 1, xy[1][COUNT - 1]);
    return EXIT_SUCCESS;
}
