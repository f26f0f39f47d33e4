/* What lets one source compile as C11, as C++ and with nvcc. */
#ifndef LANES_BASE_H
#define LANES_BASE_H

#include <assert.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* LANES_INLINE       a helper of a kernel, always inlined
 * LANES_NOINLINE     a helper of a kernel, never inlined
 * LANES_HOST_DEVICE  an inline function that host code may call too
 * LANES_UNROLL       stands before a loop of constant length, at most 32, to unroll it fully
 * LANES_NO_UNROLL    stands before a loop to keep it rolled */
#ifdef __CUDACC__
#define LANES_INLINE static __device__ __forceinline__ __attribute__((unused))
#define LANES_NOINLINE static __device__ __noinline__ __attribute__((unused))
#define LANES_HOST_DEVICE static __host__ __device__ __forceinline__ __attribute__((unused))
#define LANES_UNROLL _Pragma("unroll")
#define LANES_NO_UNROLL _Pragma("unroll 1")
#elif defined(LANES_SANITIZED_)
/* A large kernel, inlined and unrolled by force, would take minutes to instrument. */
#define LANES_INLINE static inline __attribute__((unused))
#define LANES_NOINLINE static __attribute__((noinline, unused))
#define LANES_HOST_DEVICE LANES_INLINE
#define LANES_UNROLL
#define LANES_NO_UNROLL
#else
#define LANES_INLINE static inline __attribute__((always_inline, unused))
#define LANES_NOINLINE static __attribute__((noinline, unused))
#define LANES_HOST_DEVICE LANES_INLINE
#define LANES_UNROLL _Pragma("GCC unroll 32")
#define LANES_NO_UNROLL _Pragma("GCC unroll 1")
#endif

/* Declares a function or an object with C linkage. */
#ifdef __cplusplus
#define LANES_EXTERN extern "C"
#else
#define LANES_EXTERN extern
#endif

/* Stand around overloads and templates, in case the header is included within extern "C". */
#ifdef __cplusplus
#define LANES_BEGIN_OVERLOADS_ extern "C++" {
#define LANES_END_OVERLOADS_ }
#else
#define LANES_BEGIN_OVERLOADS_
#define LANES_END_OVERLOADS_
#endif

/* Declares a constant, at file scope or in a function, that kernels can read and gather from:
 *
 *     LANES_CONSTANT double nodes[] = {-1, 0, 1};
 *
 * On a device it is in global memory, whose cache serves different indices at once. */
#ifdef __CUDA_ARCH__
#define LANES_CONSTANT static __device__ __attribute__((unused)) const
#else
#define LANES_CONSTANT static __attribute__((unused)) const
#endif

/* C's restrict. nvcc heeds it on parameters and local variables, but not on members. */
#define LANES_RESTRICT __restrict__

/* No target has more lanes than this. */
#define LANES_MAX_WIDTH 32

/* The default alignment of buffers and table columns, in bytes: a GPU's cache line. */
#define LANES_ALIGNMENT 128

#define LANES_PASTE_(a, b) a##b
#define LANES_JOIN_(a, b) LANES_PASTE_(a, b)

#endif
