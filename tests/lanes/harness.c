#include "harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_UPLOADS = 32, MOST_REPORTS = 10 };

static lanes_target target;
static unsigned cuda_width;
static unsigned failures; /* of the running test */
static uint64_t random_state;
static lanes_buffer uploads[MOST_UPLOADS];
static size_t upload_count;

lanes_target test_target(void) {
    return target;
}

unsigned test_width(const lanes_kernel *kernel) {
    return target == LANES_CUDA ? cuda_width : kernel->variant[target]->width;
}

void fail(const char *file, int line, const char *format, ...) {
    if (failures++ >= MOST_REPORTS)
        return;
    va_list values;
    va_start(values, format);
    printf("%s:%d: ", file, line);
    vprintf(format, values);
    putchar('\n');
    va_end(values);
}

void expect_status(lanes_status status, lanes_status expected, const char *file, int line) {
    if (status != expected)
        fail(file, line, "got \"%s\", expected \"%s\"", lanes_status_message(status),
             lanes_status_message(expected));
}

void synchronize(void) {
    if (target == LANES_CUDA)
        EXPECT_OK(lanes_stream_synchronize(NULL));
}

void *upload(const void *data, size_t bytes) {
    if (upload_count == MOST_UPLOADS)
        abort();
    lanes_buffer *copy = &uploads[upload_count++];
    EXPECT_OK(lanes_buffer_allocate(copy, lanes_target_memory(target), bytes, 0));
    EXPECT_OK(lanes_buffer_copy(*copy, (lanes_buffer){.data = (void *)data, .size = bytes}, NULL));
    synchronize();
    return copy->data;
}

void download(void *data, const void *uploaded, size_t bytes) {
    lanes_buffer from = {(void *)uploaded, bytes, lanes_target_memory(target), NULL};
    EXPECT_OK(lanes_buffer_copy((lanes_buffer){.data = data, .size = bytes}, from, NULL));
    synchronize();
}

void release_uploads(void) {
    while (upload_count > 0)
        lanes_buffer_free(&uploads[--upload_count]);
}

void run_kernel(const lanes_kernel *kernel, lanes_config config, const void *args, size_t size) {
    config.target = target;
    config.width = cuda_width;
    EXPECT_OK(lanes_launch(kernel, &config, args, size));
    synchronize();
}

size_t edge_count(unsigned which, unsigned width) {
    const size_t counts[EDGE_COUNTS] = {0, 1, width - 1, width, width + 1, 2 * width};
    return counts[which];
}

double random_unit(void) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (double)(random_state >> 11) * 0x1p-53;
}

static bool passes(const test_case *test, unsigned width) {
    cuda_width = width;
    failures = 0;
    random_state = 1;
    test->run();
    release_uploads();
    printf("%-6s %s on %s", failures ? "FAILED" : "ok", test->name, lanes_target_name(target));
    printf(target == LANES_CUDA && test->for_each_width ? ", N = %u\n" : "\n", width);
    fflush(stdout);
    return failures == 0;
}

int run_tests(int argc, char **argv, const test_case *tests, size_t count) {
    if (argc != 2 || lanes_target_parse(argv[1], &target) != LANES_OK) {
        fprintf(stderr, "usage: %s TARGET\n", argv[0]);
        return EXIT_FAILURE;
    }
    if (!lanes_target_is_usable(target)) {
        printf("skipped: this machine cannot run %s\n", argv[1]);
        return EXIT_SKIP;
    }
    bool all_pass = true;
    for (const test_case *test = tests; test < tests + count; test++) {
        bool each = target == LANES_CUDA && test->for_each_width;
        for (unsigned width = each ? 1 : LANES_MAX_WIDTH; width <= LANES_MAX_WIDTH; width *= 2)
            all_pass &= passes(test, width);
    }
    return all_pass ? EXIT_SUCCESS : EXIT_FAILURE;
}
