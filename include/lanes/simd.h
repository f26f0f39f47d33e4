/* Lane types: a value for each of the N lanes of a group.
 *
 * They come in families whose members have the same number of lanes:
 *
 *     reals       int32_t        truth values    complex            one real      functions
 *     lanes_f64   lanes_f64_int  lanes_f64_mask  lanes_f64_complex  double        lanes_f64_sqrt
 *     lanes_f32   lanes_f32_int  lanes_f32_mask  lanes_f32_complex  float         lanes_f32_sqrt
 *     lanes_real  lanes_int      lanes_mask      lanes_complex      lanes_scalar  lanes_sqrt
 *
 * The last is the first if LANES_PRECISION is 64, the default, and the second if it is 32.
 * The functions are declared and documented under ops/, once for all families.
 *
 * Reals take + - * / and integers + - * / % & | ^ ~ << >>. One operand may be a scalar of the
 * element's own type: write (lanes_scalar)0.1 * x. Compare with functions, never with operators.
 *
 * On a CPU a lane value is a vector, and on CUDA one scalar in each of N threads. Any other value
 * in a kernel, such as a pointer, a count or the condition of a branch, must be the same in all
 * lanes of a group. Keep lane types out of anything that host code sees: their size is the
 * target's. */
#ifndef LANES_SIMD_H
#define LANES_SIMD_H

#include "arch/select.h"
#include "complex.h"

#include <float.h>
#include <math.h>
#include <string.h>

#ifndef LANES_PRECISION
#define LANES_PRECISION 64
#endif

#if LANES_VECTOR_BYTES
typedef double lanes_f64 __attribute__((vector_size(LANES_VECTOR_BYTES)));
typedef float lanes_f32 __attribute__((vector_size(LANES_VECTOR_BYTES)));
typedef int32_t lanes_f64_int __attribute__((vector_size(LANES_VECTOR_BYTES / 2)));
typedef int32_t lanes_f32_int __attribute__((vector_size(LANES_VECTOR_BYTES)));
typedef int64_t lanes_f64_bits_ __attribute__((vector_size(LANES_VECTOR_BYTES)));
typedef int32_t lanes_f32_bits_ __attribute__((vector_size(LANES_VECTOR_BYTES)));
#define LANES_PAIR_ALIGNMENT_(type) sizeof(type)
#else
typedef double lanes_f64;
typedef float lanes_f32;
typedef int32_t lanes_f64_int;
typedef int32_t lanes_f32_int;
typedef bool lanes_f64_bits_;
typedef bool lanes_f32_bits_;
#define LANES_PAIR_ALIGNMENT_(type) (2 * sizeof(type))
#endif

/* Masks are opaque, since C's comparisons give -1 in a vector but 1 in a scalar. */
typedef struct {
    lanes_f64_bits_ bits_;
} lanes_f64_mask;
typedef struct {
    lanes_f32_bits_ bits_;
} lanes_f32_mask;

/* On CUDA these are aligned to their size, and load in one instruction. */
typedef struct {
    alignas(LANES_PAIR_ALIGNMENT_(lanes_f64)) lanes_f64 re;
    lanes_f64 im;
} lanes_f64_complex;
typedef struct {
    alignas(LANES_PAIR_ALIGNMENT_(lanes_f32)) lanes_f32 re;
    lanes_f32 im;
} lanes_f32_complex;

/* Storage: all the lanes of a value as an ordinary array, with one layout on every target. */
typedef struct {
    double lane[LANES_MAX_WIDTH];
} lanes_f64_storage;
typedef struct {
    float lane[LANES_MAX_WIDTH];
} lanes_f32_storage;

/* How many lanes_f64 it takes to hold the lanes of a lanes_f32. LANES_PARTS is the same for a
 * lanes_real. */
#define LANES_F32_PARTS (LANES_VECTOR_BYTES ? 2 : 1)

#if LANES_PRECISION == 64
typedef double lanes_scalar;
typedef lanes_cdouble lanes_cscalar;
typedef lanes_f64 lanes_real;
typedef lanes_f64_int lanes_int;
typedef lanes_f64_mask lanes_mask;
typedef lanes_f64_complex lanes_complex;
typedef lanes_f64_storage lanes_storage;
#define LANES_PARTS 1
#elif LANES_PRECISION == 32
typedef float lanes_scalar;
typedef lanes_cfloat lanes_cscalar;
typedef lanes_f32 lanes_real;
typedef lanes_f32_int lanes_int;
typedef lanes_f32_mask lanes_mask;
typedef lanes_f32_complex lanes_complex;
typedef lanes_f32_storage lanes_storage;
#define LANES_PARTS LANES_F32_PARTS
#else
#error "LANES_PRECISION must be 32 or 64"
#endif

/* The rows that a group handles in one turn of LANES_FOR_ROWS: `count` is at most N. */
typedef struct {
    size_t first, count;
} lanes_rows;

#define LANES_TEMPLATE_ "core.h"
#include "ops/each_family.h"

#endif
