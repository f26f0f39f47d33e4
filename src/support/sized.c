#include "support/sized.h"

#include <string.h>

/* No struct will be this large; a greater `size` was never set. */
enum { LARGEST = 4096 };

static amplane_status size_of(const void *theirs, const char *what, size_t *size,
                              amplane_error *error) {
    if (!theirs)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the %s is null", what);
    memcpy(size, theirs, sizeof *size);
    if (*size <= sizeof *size || *size > LARGEST)
        return report(error, AMPLANE_ERROR_ARGUMENT,
                      "the %s has size %zu; set its member 'size' to its sizeof", what, *size);
    return AMPLANE_OK;
}

amplane_status sized_read(void *ours, size_t our_size, const void *theirs, const char *what,
                          amplane_error *error) {
    size_t size = 0;
    amplane_status status = size_of(theirs, what, &size, error);
    if (status != AMPLANE_OK)
        return status;
    for (size_t at = our_size; at < size; at++)
        if (((const char *)theirs)[at])
            return report(error, AMPLANE_ERROR_UNSUPPORTED,
                          "the %s sets a member that only a later release of Amplane knows", what);
    if (size < our_size)
        memset(ours, 0, our_size);
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return AMPLANE_OK;
}

amplane_status sized_write(void *theirs, const void *ours, size_t our_size, const char *what,
                           amplane_error *error) {
    size_t size = 0;
    amplane_status status = size_of(theirs, what, &size, error);
    if (status != AMPLANE_OK)
        return status;
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
    return AMPLANE_OK;
}
