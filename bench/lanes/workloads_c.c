/* The workloads in plain C, for the compiler to vectorise. With -ffast-math it calls glibc's vector
 * functions, of 4 ulp. lanes only picks the instruction set. */
#include <lanes/kernel.h>

/* gcc 12 would join sin and cos into a call that it cannot vectorise. */
#define SINCOS(x, sine, cosine) (*(sine) = sin(x), *(cosine) = sin((x) + 1.5707963267948966))
#define MUL_HIGH(a, b) (uint32_t)((uint64_t)(a) * (b) >> 32)
#include "workloads_scalar.h"

#define FOR_EACH_ROW _Pragma("omp simd") for (size_t row = 0; row < args.rows; row++)
#define KERNEL(name)                                                                               \
    LANES_KERNEL(name##_in_c, workload_args) {                                                     \
        FOR_EACH_ROW name##_row(&args, row);                                                       \
    }
KERNEL(kalman)
KERNEL(philox)
KERNEL(integrand)
KERNEL(jagged)

#define SUM_OF(name, call)                                                                         \
    if (args.function == FUNCTION_##name)                                                          \
        FOR_EACH_ROW {                                                                             \
            double x = args.argument[row], sum = 0;                                                \
            LANES_UNROLL                                                                           \
            for (int k = 0; k < CALLS; k++, x += ARGUMENT_STEP)                                    \
                sum += call;                                                                       \
            args.result[0][row] = sum;                                                             \
        }
#define UNARY(name, highway) SUM_OF(name, name(x))
#define BINARY(name, highway) SUM_OF(name, name(x, 1.5 - x))

LANES_KERNEL(functions_in_c, workload_args) {
    UNARY_FUNCTIONS(UNARY)
    BINARY_FUNCTIONS(BINARY)
}
