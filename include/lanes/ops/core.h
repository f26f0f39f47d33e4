/* One family's operations. Each file declares what a target must supply, and defines what follows
 * from that; the target's file comes last. each_family.h explains the notation. */
#include "mask.h"

#include "int.h"
#include "multiply.h"
#include "real.h"

#include "across.h"
#include "memory.h"
#include "search.h"

#include "complex.h"

#ifdef LANES_ARCH_OPS_
#include LANES_ARCH_OPS_
#endif
