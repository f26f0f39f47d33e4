/* One turn of each_integer.h. */
#include LANES_INTEGER_TEMPLATE_

#undef LANES_KIND_
#undef LANES_K_
#undef LANES_PLURAL_
#undef LANES_T
#undef LANES_STORED_
#undef LANES_T_BITS
#undef LANES_T_SIGNED
