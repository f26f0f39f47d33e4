/* Four ordinary kernels, and the elementary functions one by one: on lanes, and in three rivals. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include <lanes/launch.h>

enum { LAYERS = 8, RESULTS = 4, CALLS = 16 };

/* Every kernel reads what it needs, and fills some of the results. Rows are whole vectors. */
typedef struct {
    size_t rows;
    uint64_t seed;
    const double *hit[LAYERS], *scattering; /* kalman: a track in each row */
    const uint32_t *offsets;                /* jagged: an event in each row, which owns some jets */
    const double *px, *py;
    const double
        *argument; /* functions: the sum of CALLS values, from this argument in (0, 1/2) on */
    int function;
    double *result[RESULTS];
} workload_args;

/* For the rivals, which draw the same numbers as <lanes/random.h>. */
#define PHILOX_M0 0xD2511F53u
#define PHILOX_M1 0xCD9E8D57u
#define PHILOX_W0 0x9E3779B9u
#define PHILOX_W1 0xBB67AE85u
#define ALMOST_ONE 0.9999999999999999

#define JET_CUT 30.0
#define ARGUMENT_STEP (1.0 / 32)

/* F(name, Highway's name) */
#define FUNCTIONS_IN_HIGHWAY(F)                                                                    \
    F(exp, Exp)                                                                                    \
    F(expm1, Expm1)                                                                                \
    F(log, Log)                                                                                    \
    F(log1p, Log1p)                                                                                \
    F(log10, Log10)                                                                                \
    F(sin, Sin)                                                                                    \
    F(cos, Cos)                                                                                    \
    F(asin, Asin)                                                                                  \
    F(acos, Acos)                                                                                  \
    F(atan, Atan)                                                                                  \
    F(sinh, Sinh)                                                                                  \
    F(tanh, Tanh)                                                                                  \
    F(asinh, Asinh)                                                                                \
    F(atanh, Atanh)
#define UNARY_FUNCTIONS(F) FUNCTIONS_IN_HIGHWAY(F) F(tan, ) F(cosh, ) F(cbrt, ) F(erf, )
#define BINARY_FUNCTIONS(F) F(pow, ) F(atan2, ) F(hypot, )

#define AS_ENUMERATOR(name, highway) FUNCTION_##name,
enum { UNARY_FUNCTIONS(AS_ENUMERATOR) BINARY_FUNCTIONS(AS_ENUMERATOR) FUNCTION_COUNT };
enum { HIGHWAY_FUNCTION_COUNT = FUNCTION_tan };

#define WORKLOADS(W) W(kalman) W(philox) W(integrand) W(jagged) W(functions)
#define AS_WORKLOAD(name) WORKLOAD_##name,
typedef enum { WORKLOADS(AS_WORKLOAD) WORKLOAD_COUNT } workload;

#define DECLARE_KERNELS(name)                                                                      \
    LANES_DECLARE_KERNEL(name##_on_lanes);                                                         \
    LANES_DECLARE_KERNEL(name##_in_c);
WORKLOADS(DECLARE_KERNELS)
LANES_DECLARE_KERNEL(jagged_along_rows);

typedef void workload_runner(lanes_target target, const void *workload_args);
LANES_EXTERN workload_runner *const workloads_highway_avx2[WORKLOAD_COUNT],
    *const workloads_highway_avx512[WORKLOAD_COUNT], *const workloads_cuda[WORKLOAD_COUNT];

#endif
