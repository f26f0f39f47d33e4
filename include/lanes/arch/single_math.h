/* Elementary functions where a lane value is a scalar: the C library's, or CUDA's. */
#define LANES_UNARY_(name, x) LANES_LIBM_(name)(x)
#define LANES_BINARY_(name, x, y) LANES_LIBM_(name)(x, y)
