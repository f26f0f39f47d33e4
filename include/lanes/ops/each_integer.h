/* Includes the file that LANES_INTEGER_TEMPLATE_ names once for each of a family's integer types.
 * In it,
 *
 *     LANES_K_(min)        is the family's int_min, u32_min, i64_min or u64_min
 *     LANES_PLURAL_(load)  is its load_ints, load_uint32s, load_int64s or load_uint64s
 *     LANES_J              is the lanes, and LANES_T one integer
 *     LANES_STORED_        is LANES_T as a strided access sees it
 *     LANES_T_BITS         is 32 or 64, and LANES_T_SIGNED 1 or 0 */
#define LANES_J LANES_JOIN_(LANES_V, LANES_KIND_())

#define LANES_KIND_() _int
#define LANES_K_(name) LANES_(int_##name)
#define LANES_PLURAL_(name) LANES_(name##_ints)
#define LANES_T int32_t
#define LANES_STORED_ int32_t
#define LANES_T_BITS 32
#define LANES_T_SIGNED 1
#include "one_integer.h"

#define LANES_KIND_() _u32
#define LANES_K_(name) LANES_(u32_##name)
#define LANES_PLURAL_(name) LANES_(name##_uint32s)
#define LANES_T uint32_t
#define LANES_STORED_ uint32_t
#define LANES_T_BITS 32
#define LANES_T_SIGNED 0
#include "one_integer.h"

#define LANES_KIND_() _i64
#define LANES_K_(name) LANES_(i64_##name)
#define LANES_PLURAL_(name) LANES_(name##_int64s)
#define LANES_T int64_t
#define LANES_STORED_ lanes_any_int64_
#define LANES_T_BITS 64
#define LANES_T_SIGNED 1
#include "one_integer.h"

#define LANES_KIND_() _u64
#define LANES_K_(name) LANES_(u64_##name)
#define LANES_PLURAL_(name) LANES_(name##_uint64s)
#define LANES_T uint64_t
#define LANES_STORED_ lanes_any_uint64_
#define LANES_T_BITS 64
#define LANES_T_SIGNED 0
#include "one_integer.h"

#undef LANES_J
#undef LANES_INTEGER_TEMPLATE_
