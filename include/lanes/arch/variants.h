/* The names of a kernel's variants, and the table of them. The scalar compilation of a file defines
 * the table, from the LANES_WITH_* that the build gives it. */
#ifndef LANES_ARCH_VARIANTS_H
#define LANES_ARCH_VARIANTS_H

#ifdef LANES_SUFFIX
#define LANES_NAMED_(name) LANES_JOIN_(name, LANES_SUFFIX)
#else
#define LANES_NAMED_(name) name
#endif

/* The variant's name ends in the target's: scale_LANES_AVX2. */
#define LANES_VARIANT_(name, target) LANES_JOIN_(name##_, target)

#define LANES_KERNEL_(name, args_type, max_threads, bounds)                                        \
    LANES_EXTERN const lanes_variant LANES_VARIANT_OF_(name, LANES_THIS_TARGET);                   \
    LANES_TABLE_OF_VARIANTS_(name)                                                                 \
    LANES_ENTRY_(LANES_VARIANT_OF_(name, LANES_THIS_TARGET), args_type, max_threads, bounds)
#define LANES_VARIANT_OF_(name, target) LANES_VARIANT_(name, target)

#if defined(LANES_SOLE_TARGET_)
#define LANES_ONLY_(name, target)                                                                  \
    (LANES_THIS_TARGET == (target) ? &LANES_VARIANT_(name, LANES_THIS_TARGET) : NULL)
#define LANES_TABLE_OF_VARIANTS_(name)                                                             \
    LANES_DECLARE_KERNEL(name);                                                                    \
    const lanes_kernel name = {{LANES_ONLY_(name, LANES_SCALAR), LANES_ONLY_(name, LANES_SSE2),    \
                                LANES_ONLY_(name, LANES_AVX2), LANES_ONLY_(name, LANES_AVX512),    \
                                LANES_ONLY_(name, LANES_NEON), LANES_ONLY_(name, LANES_CUDA)}};

#elif defined(LANES_ARCH_SCALAR)
#ifdef LANES_WITH_SSE2
#define LANES_IF_SSE2_(name) &name##_LANES_SSE2
#else
#define LANES_IF_SSE2_(name) NULL
#endif
#ifdef LANES_WITH_AVX2
#define LANES_IF_AVX2_(name) &name##_LANES_AVX2
#else
#define LANES_IF_AVX2_(name) NULL
#endif
#ifdef LANES_WITH_AVX512
#define LANES_IF_AVX512_(name) &name##_LANES_AVX512
#else
#define LANES_IF_AVX512_(name) NULL
#endif
#ifdef LANES_WITH_NEON
#define LANES_IF_NEON_(name) &name##_LANES_NEON
#else
#define LANES_IF_NEON_(name) NULL
#endif
#ifdef LANES_WITH_CUDA
#define LANES_IF_CUDA_(name) &name##_LANES_CUDA
#else
#define LANES_IF_CUDA_(name) NULL
#endif
#define LANES_TABLE_OF_VARIANTS_(name)                                                             \
    LANES_EXTERN const lanes_variant name##_LANES_SSE2, name##_LANES_AVX2, name##_LANES_AVX512,    \
        name##_LANES_NEON, name##_LANES_CUDA;                                                      \
    LANES_DECLARE_KERNEL(name);                                                                    \
    const lanes_kernel name = {{&name##_LANES_SCALAR, LANES_IF_SSE2_(name), LANES_IF_AVX2_(name),  \
                                LANES_IF_AVX512_(name), LANES_IF_NEON_(name),                      \
                                LANES_IF_CUDA_(name)}};

#else
#define LANES_TABLE_OF_VARIANTS_(name)
#endif

#endif
