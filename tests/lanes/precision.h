/* The host's names for lanes_scalar and lanes_cscalar, in a test built for each precision. */
#ifndef PRECISION_H
#define PRECISION_H

#include <lanes/complex.h>

#if LANES_PRECISION == 64
typedef double real;
typedef lanes_cdouble real_pair;
#define REAL_LIMIT(name) DBL_##name
#else
typedef float real;
typedef lanes_cfloat real_pair;
#define REAL_LIMIT(name) FLT_##name
#endif

#endif
