/* Lane types: a value for each of the N lanes of a group.
 *
 * They come in families whose members have the same number of lanes:
 *
 *     reals       int32_t        truth values    complex            one real      functions
 *     lanes_f64   lanes_f64_int  lanes_f64_mask  lanes_f64_complex  double        lanes_f64_sqrt
 *     lanes_f32   lanes_f32_int  lanes_f32_mask  lanes_f32_complex  float         lanes_f32_sqrt
 *     lanes_real  lanes_int      lanes_mask      lanes_complex      lanes_scalar  lanes_sqrt
 *
 * The last is the first if LANES_PRECISION is 64, the default, and the second if it is 32. Beside
 * lanes_int stand lanes_u32, lanes_i64 and lanes_u64, and likewise in the other families;
 * lanes_bits is the unsigned type that is as wide as the reals.
 *
 * The functions are declared and documented under ops/, once for all families.
 *
 * Reals take + - * / and integers + - * / % & | ^ ~ << >>. One operand may be a scalar of the
 * element's own type: write (lanes_scalar)0.1 * x. Compare with functions, never with operators.
 * As in C, unsigned lanes wrap and shift in zeros, signed ones must not overflow, and a shift must
 * be by less than the width. ops/cast.h converts between the types.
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

/* C compilers let these pass with a warning, and the kernel then reads doubles as floats, truncates
 * a result to an int, or mixes lane types bit for bit. */
#ifndef __cplusplus
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
#endif
#if defined(__clang__) && LANES_VECTOR_BYTES
#pragma clang diagnostic error "-Wvector-conversion"
#endif

#ifndef LANES_PRECISION
#define LANES_PRECISION 64
#endif

/* LANES_OF_F64_(T, name) declares lanes of T, as many as a lanes_f64 has. */
#if defined(LANES_ARCH_CHECK)
/* Each type gets a size of its own, and so no cast between two of them compiles. */
enum { lanes_first_type_ = __COUNTER__ };
#define LANES_OF_F64_(T, name)                                                                     \
    typedef T name __attribute__((vector_size(32 << (__COUNTER__ - lanes_first_type_))))
#define LANES_OF_F32_ LANES_OF_F64_
#elif LANES_VECTOR_BYTES
#define LANES_OF_F64_(T, name)                                                                     \
    typedef T name __attribute__((vector_size(LANES_VECTOR_BYTES / 8 * sizeof(T))))
#define LANES_OF_F32_(T, name)                                                                     \
    typedef T name __attribute__((vector_size(LANES_VECTOR_BYTES / 4 * sizeof(T))))
#else
#define LANES_OF_F64_(T, name) typedef T name
#define LANES_OF_F32_ LANES_OF_F64_
#endif

#if LANES_VECTOR_BYTES
LANES_OF_F64_(int64_t, lanes_f64_bits_);
LANES_OF_F32_(int32_t, lanes_f32_bits_);
#define LANES_PAIR_ALIGNMENT_(type) sizeof(type)
/* 64-bit lanes of the family of floats take two registers. No such value crosses files. */
#pragma GCC diagnostic ignored "-Wpsabi"
#else
typedef bool lanes_f64_bits_;
typedef bool lanes_f32_bits_;
#define LANES_PAIR_ALIGNMENT_(type) (2 * sizeof(type))
#endif

LANES_OF_F64_(double, lanes_f64);
LANES_OF_F64_(int32_t, lanes_f64_int);
LANES_OF_F64_(uint32_t, lanes_f64_u32);
LANES_OF_F64_(int64_t, lanes_f64_i64);
LANES_OF_F64_(uint64_t, lanes_f64_u64);
typedef lanes_f64_u64 lanes_f64_bits;

LANES_OF_F32_(float, lanes_f32);
LANES_OF_F32_(int32_t, lanes_f32_int);
LANES_OF_F32_(uint32_t, lanes_f32_u32);
LANES_OF_F32_(int64_t, lanes_f32_i64);
LANES_OF_F32_(uint64_t, lanes_f32_u64);
typedef lanes_f32_u32 lanes_f32_bits;

/* A column of `long long` is read as int64_t, which may be `long`. */
typedef int64_t lanes_any_int64_ __attribute__((may_alias));
typedef uint64_t lanes_any_uint64_ __attribute__((may_alias));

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
typedef lanes_f64_u32 lanes_u32;
typedef lanes_f64_i64 lanes_i64;
typedef lanes_f64_u64 lanes_u64;
typedef lanes_f64_bits lanes_bits;
typedef lanes_f64_mask lanes_mask;
typedef lanes_f64_complex lanes_complex;
typedef lanes_f64_storage lanes_storage;
#define LANES_PARTS 1
#elif LANES_PRECISION == 32
typedef float lanes_scalar;
typedef lanes_cfloat lanes_cscalar;
typedef lanes_f32 lanes_real;
typedef lanes_f32_int lanes_int;
typedef lanes_f32_u32 lanes_u32;
typedef lanes_f32_i64 lanes_i64;
typedef lanes_f32_u64 lanes_u64;
typedef lanes_f32_bits lanes_bits;
typedef lanes_f32_mask lanes_mask;
typedef lanes_f32_complex lanes_complex;
typedef lanes_f32_storage lanes_storage;
#define LANES_PARTS LANES_F32_PARTS
#else
#error "LANES_PRECISION must be 32 or 64"
#endif

/* How many lanes of a lanes_real a thread holds, and lane i of a value, if the thread holds it. */
#if LANES_VECTOR_BYTES
#define LANES_OWN_LANES_ (LANES_VECTOR_BYTES * 8 / LANES_PRECISION)
#define LANES_OWN_(x, i) (x)[i]
#else
#define LANES_OWN_LANES_ 1
#define LANES_OWN_(x, i) (x)
#endif

/* The rows that a group handles in one turn of LANES_FOR_ROWS: `count` is at most N. */
typedef struct {
    size_t first, count;
} lanes_rows;

#include "ops/cast.h"

#define LANES_TEMPLATE_ "core.h"
#include "ops/each_family.h"

#include "ops/columns.h"
#include "ops/operands.h"

#endif
