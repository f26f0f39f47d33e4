/* Elementary functions of real and complex lanes: see ops/math.h.
 *
 * Vector targets use SLEEF's functions of 1 ulp if LANES_SLEEF is defined, as the build does where
 * SLEEF is installed, and otherwise call the C library for each lane. CUDA uses its own. */
#ifndef LANES_MATH_H
#define LANES_MATH_H

#include "simd.h"

#if !LANES_VECTOR_BYTES
#define LANES_ARCH_MATH_ "../arch/single_math.h"
#elif defined(LANES_SLEEF)
#include <sleef.h>
#define LANES_ARCH_MATH_ "../arch/sleef_math.h"
#else
#define LANES_ARCH_MATH_ "../arch/vector_math.h"
#endif

#define LANES_TEMPLATE_ "math.h"
#include "ops/each_family.h"

#endif
