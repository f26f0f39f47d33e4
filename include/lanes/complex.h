/* Complex scalars for arrays in memory, aligned to their size so that a GPU moves one in a single
 * instruction. Arithmetic is on complex lanes: see ops/complex.h.
 *
 * C's _Complex, std::complex and Fortran's COMPLEX are also a real part followed by an imaginary
 * one, but are aligned only as the real part. Never cast an array of those to these types: copy it
 * with the functions below, which take CUDA's complex types as well and refuse an array of another
 * precision. */
#ifndef LANES_COMPLEX_H
#define LANES_COMPLEX_H

#include "base.h"

#include <string.h>

/* Only `re` carries the alignment: on both members it would double the size. */
typedef struct {
    alignas(16) double re;
    double im;
} lanes_cdouble;

typedef struct {
    alignas(8) float re;
    float im;
} lanes_cfloat;

static_assert(sizeof(lanes_cdouble) == 16 && alignof(lanes_cdouble) == 16, "one 16-byte load");
static_assert(sizeof(lanes_cfloat) == 8 && alignof(lanes_cfloat) == 8, "one 8-byte load");

/* Copy `count` numbers from or to `pairs`, which may have any alignment. */
LANES_HOST_DEVICE void lanes_cdouble_import(lanes_cdouble *to, const void *pairs, size_t count) {
    if (count)
        memcpy(to, pairs, count * sizeof *to);
}

LANES_HOST_DEVICE void lanes_cdouble_export(void *pairs, const lanes_cdouble *from, size_t count) {
    if (count)
        memcpy(pairs, from, count * sizeof *from);
}

LANES_HOST_DEVICE void lanes_cfloat_import(lanes_cfloat *to, const void *pairs, size_t count) {
    if (count)
        memcpy(to, pairs, count * sizeof *to);
}

LANES_HOST_DEVICE void lanes_cfloat_export(void *pairs, const lanes_cfloat *from, size_t count) {
    if (count)
        memcpy(pairs, from, count * sizeof *from);
}

/* `pairs` points to complex numbers or to reals of that precision, to structs of two such reals, or
 * to void or bytes. */
#define lanes_cdouble_import(to, pairs, count)                                                     \
    lanes_cdouble_import(to, LANES_PAIRS_(double, pairs), count)
#define lanes_cdouble_export(pairs, from, count)                                                   \
    lanes_cdouble_export(LANES_PAIRS_(double, pairs), from, count)
#define lanes_cfloat_import(to, pairs, count)                                                      \
    lanes_cfloat_import(to, LANES_PAIRS_(float, pairs), count)
#define lanes_cfloat_export(pairs, from, count)                                                    \
    lanes_cfloat_export(LANES_PAIRS_(float, pairs), from, count)

#define LANES_NOT_PAIRS_ "these are not complex numbers of that precision"

/* One number, on the host. In C, lanes_cdouble_from and lanes_cdouble_to take and give a
 * double _Complex. In C++ they take any class like std::complex<double>, and give the one named:
 * lanes_cdouble_to<std::complex<double>>(z). Those of lanes_cfloat are the same for floats. */
#ifdef __cplusplus
extern "C++" {
#include <type_traits>

template <typename Real, typename Element> LANES_HOST_DEVICE Element *lanes_pairs_(Element *pairs) {
    using Plain = typename std::remove_cv<typename std::remove_all_extents<Element>::type>::type;
    using Part = typename std::conditional<std::is_void<Plain>::value, char, Plain>::type;
    static_assert(sizeof(Part) == 1 || std::is_same<Part, Real>::value ||
                      (!std::is_scalar<Part>::value && sizeof(Part) == 2 * sizeof(Real)),
                  LANES_NOT_PAIRS_);
    return pairs;
}
template <typename Real> LANES_HOST_DEVICE void *lanes_pairs_(decltype(nullptr)) {
    return nullptr;
}
}
#define LANES_PAIRS_(Real, pairs) lanes_pairs_<Real>(pairs)

#define LANES_CONVERSIONS_(type, Real)                                                             \
    extern "C++" template <typename Complex> type type##_from(const Complex &z) {                  \
        static_assert(std::is_same<decltype(z.real()), Real>::value, LANES_NOT_PAIRS_);            \
        return {z.real(), z.imag()};                                                               \
    }                                                                                              \
    extern "C++" template <typename Complex> Complex type##_to(type z) {                           \
        static_assert(std::is_same<typename Complex::value_type, Real>::value, LANES_NOT_PAIRS_);  \
        return Complex(z.re, z.im);                                                                \
    }
#else
/* clang-format off */
#define LANES_PAIRS_(Real, pairs)                                                                  \
    LANES_PAIRS_OF_(Real, pairs, *_Generic(pairs, void *: "", const void *: "", default: pairs))
#define LANES_PAIRS_OF_(Real, pairs, element)                                                      \
    ((void)sizeof(struct {                                                                         \
         static_assert(_Generic(element,                                                           \
             Real: true, Real _Complex: true, Real *: true, const Real *: true,                    \
             default: sizeof(element) == 1 ||                                                      \
                      (LANES_IS_STRUCT_(element) && sizeof(element) == 2 * sizeof(Real))),         \
             LANES_NOT_PAIRS_);                                                                    \
         char unused;                                                                              \
     }), (pairs))
/* clang-format on */
#define LANES_IS_STRUCT_(x)                                                                        \
    (__builtin_classify_type(x) == __builtin_classify_type(*(lanes_cfloat *)0))

#define LANES_CONVERSIONS_(type, Real)                                                             \
    LANES_INLINE type type##_from(Real _Complex z) {                                               \
        return (type){__real__ z, __imag__ z};                                                     \
    }                                                                                              \
    LANES_INLINE Real _Complex type##_to(type z) {                                                 \
        return __builtin_complex(z.re, z.im);                                                      \
    }
#endif

LANES_CONVERSIONS_(lanes_cdouble, double)
LANES_CONVERSIONS_(lanes_cfloat, float)

#endif
