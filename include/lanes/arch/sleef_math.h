/* Elementary functions of vectors from SLEEF. Naming the instruction set skips its dispatcher. */
#ifndef LANES_SLEEF_
#if defined(LANES_ARCH_AVX512)
#define LANES_SLEEF_(name) LANES_PICK_(Sleef_##name##d8_u10avx512f, Sleef_##name##f16_u10avx512f)
#elif defined(LANES_ARCH_AVX2)
#define LANES_SLEEF_(name) LANES_PICK_(Sleef_##name##d4_u10avx2, Sleef_##name##f8_u10avx2)
#elif defined(LANES_ARCH_SSE2)
#define LANES_SLEEF_(name) LANES_PICK_(Sleef_##name##d2_u10sse2, Sleef_##name##f4_u10sse2)
#else
#define LANES_SLEEF_(name) LANES_PICK_(Sleef_##name##d2_u10advsimd, Sleef_##name##f4_u10advsimd)
#endif
#endif

#define LANES_UNARY_(name, x) LANES_SLEEF_(name)(x)
#define LANES_BINARY_(name, x, y) LANES_SLEEF_(name)(x, y)
