/* Runs test functions on the target named on the command line, and on CUDA once for each N. It
 * needs no library, so the same programs run under qemu and on a bare GPU machine. */
#ifndef HARNESS_H
#define HARNESS_H

#include <lanes/buffer.h>
#include <lanes/launch.h>

enum { EXIT_SKIP = 77 };

typedef struct {
    const char *name;
    void (*run)(void);
    bool for_each_width;
} test_case;

#define TEST(function)                                                                             \
    { #function, function, false }
#define TEST_EACH_WIDTH(function)                                                                  \
    { #function, function, true }
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns the program's exit status. */
int run_tests(int argc, char **argv, const test_case *tests, size_t count);

/* What the running test runs on, and the N that the kernel has there. */
lanes_target test_target(void);
unsigned test_width(const lanes_kernel *kernel);

#define EXPECT(condition) EXPECT_THAT(condition, "%s", #condition)
#define EXPECT_THAT(condition, ...) ((condition) ? (void)0 : fail(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT_STATUS(call, expected) expect_status(call, expected, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT_STATUS(call, LANES_OK)

void fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void expect_status(lanes_status status, lanes_status expected, const char *file, int line);

/* A copy in the target's memory, of exactly that size so that a sanitizer sees any overrun. It
 * lasts until release_uploads() or the end of the test. */
void *upload(const void *data, size_t bytes);
void download(void *data, const void *uploaded, size_t bytes);
void release_uploads(void);

/* Waits for the target to finish. */
void synchronize(void);

/* Launches with the test's target and N, and waits. */
#define RUN(kernel, args, ...)                                                                     \
    run_kernel(&(kernel), (lanes_config){__VA_ARGS__}, &(args), sizeof(args))
void run_kernel(const lanes_kernel *kernel, lanes_config config, const void *args, size_t size);

/* 0, 1, N - 1, N, N + 1 and 2N. */
enum { EDGE_COUNTS = 6 };
size_t edge_count(unsigned which, unsigned width);

/* Uniform in [0, 1), and the same sequence in each test. */
double random_unit(void);

#endif
