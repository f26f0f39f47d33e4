/* A file without a name, for what must wait until an output's beginning is known. Faults call
 * fail(). */
#ifndef AMPLANE_TEXT_SPOOL_H
#define AMPLANE_TEXT_SPOOL_H

#include "text/output.h"

#include <stdio.h>

/* All zero can be closed. */
typedef struct {
    const char *name; /* of the output */
    FILE *file;
} Spool;

/* It lies beside the open output, since the folder for temporary files may be small. */
void spool_open(Spool *spool, const Output *output);
void spool_write(Spool *spool, const void *bytes, size_t size);

/* Reading starts with this. */
void spool_rewind(Spool *spool);
void spool_read(Spool *spool, void *bytes, size_t size);

void spool_close(Spool *spool);

#endif
