/* Elementary functions of vectors from the C library, one lane at a time. */

LANES_INLINE LANES_V LANES_(map_)(LANES_S (*function)(LANES_S), LANES_V x) {
    for (unsigned i = 0; i < LANES_(width)(); i++)
        x[i] = function(x[i]);
    return x;
}

LANES_INLINE LANES_V LANES_(map2_)(LANES_S (*function)(LANES_S, LANES_S), LANES_V x, LANES_V y) {
    for (unsigned i = 0; i < LANES_(width)(); i++)
        x[i] = function(x[i], y[i]);
    return x;
}

#define LANES_UNARY_(name, x) LANES_(map_)(LANES_LIBM_(name), x)
#define LANES_BINARY_(name, x, y) LANES_(map2_)(LANES_LIBM_(name), x, y)
