/* What the elementary functions need to know of a target. */

/* Whether lanes_mul_add is sure to round once. */
#if defined(LANES_ARCH_SSE2) || (defined(LANES_ARCH_SCALAR) && !defined(__FMA__) &&                \
                                 !defined(__ARM_FEATURE_FMA) && !defined(FP_FAST_FMA))
#define LANES_FUSES_ 0
#else
#define LANES_FUSES_ 1
#endif

/* Qualifies an array of coefficients. A GPU reads a double from constant memory in one instruction,
 * but takes two to make it from immediates, which is what nvcc would do without `used`. */
#ifdef LANES_ARCH_CUDA
#define LANES_FAST_CONST_ LANES_PICK_(static __constant__ __attribute__((used)), const)
#else
#define LANES_FAST_CONST_ const
#endif

/* a * b, rounded: no compiler fuses it with a sum that follows. */
LANES_INLINE LANES_V LANES_(product_)(LANES_V a, LANES_V b) {
#ifdef LANES_ARCH_CUDA
    return LANES_PICK_(__dmul_rn, __fmul_rn)(a, b);
#elif defined(LANES_ARCH_CHECK)
    return a * b;
#else
    LANES_V product = a * b;
#if defined(__x86_64__)
    __asm__("" : "+v"(product));
#elif defined(__aarch64__)
    __asm__("" : "+w"(product));
#else
    __asm__("" : "+m"(product));
#endif
    return product;
#endif
}

/* Whether to take a short cut that is valid in the lanes of m, which are usually all. A CUDA thread
 * decides for itself, so the long way must give those lanes the same bits. */
LANES_INLINE bool LANES_(usually_)(LANES_M m) {
#ifdef LANES_ARCH_CUDA
    return __builtin_expect(m.bits_, 1);
#else
    return __builtin_expect_with_probability(LANES_(all)(m), 1, 0.999);
#endif
}
