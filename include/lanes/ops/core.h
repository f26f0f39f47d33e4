/* One family's operations. Each file declares what a target must supply, and defines what follows
 * from that; the target's file comes last. each_family.h explains the notation. */
#include "mask.h"

#include "int.h"
#include "multiply.h"
#include "real.h"

#include "across.h"
#include "memory.h"

#include "complex.h"

#include LANES_ARCH_OPS_
