/* Threads that live for one call, so that none is missed after a fork. */
#ifndef AMPLANE_SUPPORT_THREADS_H
#define AMPLANE_SUPPORT_THREADS_H

#include <stdbool.h>

/* Calls work() on up to `count` threads, the caller's among them, and waits for all. Some may fail
 * to start, so each must take work until none is left. */
void threads_run(int count, void (*work)(void *context, bool is_caller), void *context);

#endif
