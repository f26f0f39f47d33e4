/* Includes the file that LANES_TEMPLATE_ names once for each family of lane types. In it,
 *
 *     LANES_(sqrt)  is lanes_f64_sqrt, lanes_f32_sqrt or lanes_sqrt
 *     LANES_V       is the family's real lanes, and LANES_S one real
 *     LANES_C       its complex lanes, and LANES_Z one complex number
 *     LANES_I       its int32_t lanes, and LANES_U32 and LANES_U64 its unsigned ones
 *     LANES_M       its mask
 *     LANES_BITS    is 64 or 32 */
#define LANES_V LANES_JOIN_(lanes_f, LANES_BITS)
#define LANES_C LANES_JOIN_(LANES_V, _complex)
#define LANES_I LANES_JOIN_(LANES_V, _int)
#define LANES_U32 LANES_JOIN_(LANES_V, _u32)
#define LANES_U64 LANES_JOIN_(LANES_V, _u64)
#define LANES_M LANES_JOIN_(LANES_V, _mask)
#define LANES_S LANES_PICK_(double, float)
#define LANES_Z LANES_PICK_(lanes_cdouble, lanes_cfloat)

/* The first argument in a family of doubles and the second in one of floats. */
#define LANES_PICK_(f64, f32) LANES_JOIN_(LANES_PICK_, LANES_BITS)(f64, f32)
#define LANES_PICK_64(f64, f32) f64
#define LANES_PICK_32(f64, f32) f32
#define LANES_LIBM_(name) LANES_PICK_(name, name##f)

#define LANES_BITS 64
#define LANES_(name) lanes_f64_##name
#include LANES_TEMPLATE_
#undef LANES_BITS
#undef LANES_

#define LANES_BITS 32
#define LANES_(name) lanes_f32_##name
#include LANES_TEMPLATE_
#undef LANES_BITS
#undef LANES_

#define LANES_BITS LANES_PRECISION
#define LANES_(name) lanes_##name
#include LANES_TEMPLATE_
#undef LANES_BITS
#undef LANES_

#undef LANES_TEMPLATE_
#undef LANES_V
#undef LANES_C
#undef LANES_I
#undef LANES_U32
#undef LANES_U64
#undef LANES_M
#undef LANES_S
#undef LANES_Z
#undef LANES_PICK_
#undef LANES_PICK_64
#undef LANES_PICK_32
#undef LANES_LIBM_
