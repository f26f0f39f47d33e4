/* Which target this file is being compiled for. The build says so by defining one LANES_ARCH_*;
 * otherwise it is the widest that the compiler's flags allow.
 *
 * LANES_ARCH_CHECK is no target. Its operations are only declared, it defines no kernel, and it
 * refuses what would mean different things on the others: see ops/cast.h. */
#ifndef LANES_ARCH_SELECT_H
#define LANES_ARCH_SELECT_H

#if !defined(LANES_ARCH_SCALAR) && !defined(LANES_ARCH_SSE2) && !defined(LANES_ARCH_AVX2) &&       \
    !defined(LANES_ARCH_AVX512) && !defined(LANES_ARCH_NEON) && !defined(LANES_ARCH_CUDA) &&       \
    !defined(LANES_ARCH_CHECK)
#define LANES_SOLE_TARGET_
#if defined(__CUDACC__)
#define LANES_ARCH_CUDA
#elif defined(__AVX512DQ__) && defined(__AVX512BW__) && defined(__AVX512VL__) && defined(__FMA__)
#define LANES_ARCH_AVX512
#elif defined(__AVX2__) && defined(__FMA__)
#define LANES_ARCH_AVX2
#elif defined(__x86_64__)
#define LANES_ARCH_SSE2
#elif defined(__aarch64__)
#define LANES_ARCH_NEON
#else
#define LANES_ARCH_SCALAR
#endif
#endif

/* LANES_THIS_TARGET   the lanes_target
 * LANES_VECTOR_BYTES  the size of a vector, or 0 where a lane value is a scalar
 * LANES_ARCH_OPS_     the file that defines what ops/ only declares */
#if defined(LANES_ARCH_CUDA)
#include "cuda_group.h"
#define LANES_THIS_TARGET LANES_CUDA
#define LANES_VECTOR_BYTES 0
#define LANES_ARCH_OPS_ "../arch/cuda.h"
#elif defined(LANES_ARCH_AVX512)
#include <immintrin.h>
#define LANES_THIS_TARGET LANES_AVX512
#define LANES_VECTOR_BYTES 64
#define LANES_ARCH_OPS_ "../arch/avx512.h"
#elif defined(LANES_ARCH_AVX2)
#include <immintrin.h>
#define LANES_THIS_TARGET LANES_AVX2
#define LANES_VECTOR_BYTES 32
#define LANES_ARCH_OPS_ "../arch/avx2.h"
#elif defined(LANES_ARCH_SSE2)
#include <emmintrin.h>
#define LANES_THIS_TARGET LANES_SSE2
#define LANES_VECTOR_BYTES 16
#define LANES_ARCH_OPS_ "../arch/sse2.h"
#elif defined(LANES_ARCH_NEON)
#include <arm_neon.h>
#define LANES_THIS_TARGET LANES_NEON
#define LANES_VECTOR_BYTES 16
#define LANES_ARCH_OPS_ "../arch/neon.h"
#elif defined(LANES_ARCH_CHECK)
#define LANES_THIS_TARGET LANES_SCALAR
#define LANES_VECTOR_BYTES 16
#else
#define LANES_THIS_TARGET LANES_SCALAR
#define LANES_VECTOR_BYTES 0
#define LANES_ARCH_OPS_ "../arch/scalar.h"
#endif

#endif
