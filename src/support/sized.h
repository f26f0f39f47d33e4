/* Public structs that carry their size. A caller's may be older or newer than the library's. */
#ifndef AMPLANE_SUPPORT_SIZED_H
#define AMPLANE_SUPPORT_SIZED_H

#include "support/failure.h"

/* Copies the caller's struct into ours. Members that it lacks become 0, and members that we lack
 * must be 0. `what` names it in messages. */
amplane_status sized_read(void *ours, size_t our_size, const void *theirs, const char *what,
                          amplane_error *error);

/* Copies ours into the caller's, as far as its size goes, and zeroes members that we lack. */
amplane_status sized_write(void *theirs, const void *ours, size_t our_size, const char *what,
                           amplane_error *error);

#endif
