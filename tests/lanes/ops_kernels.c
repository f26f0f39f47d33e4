/* One translation unit for all: most of the time to compile each would go on the headers. */
#include "columns_kernel.c"
#include "elementwise_kernel.c"
#include "group_kernel.c"
#include "indexed_kernel.c"
#include "integers_kernel.c"
#include "streams_kernel.c"
#include "team_kernel.c"
