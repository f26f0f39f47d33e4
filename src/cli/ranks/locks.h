/* POSIX locks on single bytes of a shared file. A lock ends with its process, so no rank waits for
 * a dead one. Taking a lock also makes a network file system show what others have written. */
#ifndef AMPLANE_CLI_RANKS_LOCKS_H
#define AMPLANE_CLI_RANKS_LOCKS_H

#include <fcntl.h>
#include <stdbool.h>

/* Waits for the lock. A count of 0 means all bytes from `first` on. */
static inline bool lock_bytes(int file, short type, off_t first, off_t count) {
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
    return fcntl(file, F_SETLKW, &range) == 0;
}

/* By another process. */
static inline bool is_byte_locked(int file, off_t byte) {
    struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    return fcntl(file, F_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

#endif
