/* Casts between lane types. <lanes/simd.h> includes this.
 *
 * A C cast would convert a scalar but reinterpret a vector, so LANES_ARCH_CHECK refuses it, and a
 * kernel says which it means:
 *
 *     LANES_VALUE_CAST(type, x)  each lane converted as by a C cast, to a type of the same family
 *     LANES_BIT_CAST(type, x)    the same bits, as a type of the family whose lanes are as wide */
#ifndef LANES_OPS_CAST_H
#define LANES_OPS_CAST_H

#if defined(LANES_ARCH_CHECK)
#define LANES_VALUE_CAST(type, x) ((void)(x), (type){0})
#elif LANES_VECTOR_BYTES
#define LANES_VALUE_CAST(type, x) __builtin_convertvector(x, type)
#else
#define LANES_VALUE_CAST(type, x) ((type)(x))
#endif

#if defined(LANES_ARCH_CHECK)
#define LANES_BIT_CAST LANES_VALUE_CAST
#elif defined(__cplusplus)
extern "C++" {
template <typename To, typename From> LANES_INLINE To lanes_bit_cast_(From from) {
    static_assert(sizeof(To) == sizeof(From), "LANES_BIT_CAST needs lanes of the same width");
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}
}
#define LANES_BIT_CAST(type, x) lanes_bit_cast_<type>(x)
#else
#define LANES_BIT_CAST(type, x)                                                                    \
    ((union {                                                                                      \
         __typeof__(x) from;                                                                       \
         type to;                                                                                  \
         static_assert(sizeof(type) == sizeof(x), "LANES_BIT_CAST needs lanes of the same width"); \
     }){x}                                                                                         \
         .to)
#endif

#endif
