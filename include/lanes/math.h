/* Elementary functions of real and complex lanes: see ops/math.h.
 *
 * They are written once, under math/, on the operations of lanes, and need no library. */
#ifndef LANES_MATH_H
#define LANES_MATH_H

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__)
#error "<lanes/math.h> tracks rounding errors, which -ffast-math would optimise away"
#endif

#include "each.h"
#include "math/coefficients.h"
#include "math/huge_angle.h"

#define LANES_TEMPLATE_ "math.h"
#include "ops/each_family.h"

#endif
