/* Walsh-Hadamard transforms in place. */
#ifndef AMPLANE_CODEGEN_TRANSFORM_H
#define AMPLANE_CODEGEN_TRANSFORM_H

#include "codegen/code.h"

/* 2^size rows, as offsets into a buffer. */
typedef struct {
    int size;
    const int *rows;
} Transform;

typedef ARRAY(Transform) Transforms;

/* Applies each to the `width` reals that start at each of `columns` in its rows. They run after
 * all items so far that read the buffer, and must not overlap. */
void transform_add(Code *code, Ref buffer, Transforms transforms, IntArray columns, int width);

/* Likewise, but from e1 and e2 to e1 + i e2 and e1 - i e2 for each bit. It is for `count` complex
 * numbers from each of `columns` on, which lie `stride` apart, as in Program.row_bytes. */
void transform_add_circular(Code *code, Ref buffer, Transform transform, IntArray columns,
                            int count, int stride);

#endif
