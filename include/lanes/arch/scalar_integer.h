/* One integer type on the scalar target. */
#include "cpu_integer.h"
#include "single_integer.h"

LANES_INLINE LANES_T LANES_K_(get)(LANES_J x, unsigned i) {
    (void)i;
    return x;
}

LANES_INLINE LANES_J LANES_K_(shuffle)(LANES_J x, LANES_I from) {
    (void)from;
    return x;
}
