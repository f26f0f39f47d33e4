/* Includes the file that LANES_STRIDED_ names once for each type of array element that is converted
 * as it is loaded. In it, LANES_E is that type, LANES_X the lanes, and LANES_OF_(load) is the
 * family's load_doubles, load_int8s and so on. The file undefines the three. */
#define LANES_E double
#define LANES_OF_(name) LANES_(name##_doubles)
#define LANES_X LANES_V
#include LANES_STRIDED_

#define LANES_E float
#define LANES_OF_(name) LANES_(name##_floats)
#define LANES_X LANES_V
#include LANES_STRIDED_

#define LANES_E_IS_BYTE_
#define LANES_E int8_t
#define LANES_OF_(name) LANES_(name##_int8s)
#define LANES_X LANES_I
#include LANES_STRIDED_

#define LANES_E uint8_t
#define LANES_OF_(name) LANES_(name##_uint8s)
#define LANES_X LANES_I
#include LANES_STRIDED_
#undef LANES_E_IS_BYTE_

#define LANES_E int16_t
#define LANES_OF_(name) LANES_(name##_int16s)
#define LANES_X LANES_I
#include LANES_STRIDED_

#define LANES_E uint16_t
#define LANES_OF_(name) LANES_(name##_uint16s)
#define LANES_X LANES_I
#include LANES_STRIDED_

#undef LANES_STRIDED_
