/* The workloads in plain CUDA, with its own functions: a thread for each row. */
#define SINCOS sincos
#define MUL_HIGH __umulhi
#include "workloads_scalar.h"

namespace {

constexpr unsigned threads = 256;

#define SUM_OF(name, call)                                                                         \
    case FUNCTION_##name:                                                                          \
        LANES_NO_UNROLL                                                                            \
        for (int k = 0; k < CALLS; k++, x += ARGUMENT_STEP)                                        \
            sum += call;                                                                           \
        break;
#define UNARY(name, highway) SUM_OF(name, name(x))
#define BINARY(name, highway) SUM_OF(name, name(x, 1.5 - x))

LANES_INLINE void functions_row(const workload_args *args, size_t row) {
    double x = args->argument[row], sum = 0;
    switch (args->function) {
        UNARY_FUNCTIONS(UNARY)
        BINARY_FUNCTIONS(BINARY)
    }
    args->result[0][row] = sum;
}

template <void do_row(const workload_args *, size_t)>
__global__ void kernel(const __grid_constant__ workload_args args) {
    size_t row = size_t{blockIdx.x} * threads + threadIdx.x;
    if (row < args.rows)
        do_row(&args, row);
}

template <void entry(workload_args)> void run(lanes_target, const void *job) {
    const workload_args &args = *static_cast<const workload_args *>(job);
    entry<<<(args.rows + threads - 1) / threads, threads>>>(args);
}

} // namespace

#define AS_RUNNER(name) run<kernel<name##_row>>,
workload_runner *const workloads_cuda[] = {WORKLOADS(AS_RUNNER)};
