/* A batch's arrays, for code that copies events in and out without caring what they hold. */
#ifndef AMPLANE_BACKEND_ARRAYS_H
#define AMPLANE_BACKEND_ARRAYS_H

#include <amplane/evaluate.h>

#include <stdbool.h>

typedef struct {
    size_t member; /* the offset of its pointer in amplane_batch */
    size_t bytes;  /* an event */
    bool is_output, is_by_leg;
} BatchArray;

enum { MAX_BATCH_ARRAYS = 16 };

/* Lists those that the batch has, inputs first, without the momenta. Returns their number. */
int batch_arrays(const amplane_batch *batch, size_t legs, size_t helicities, size_t flows,
                 BatchArray *arrays);

char *batch_pointer(const amplane_batch *batch, BatchArray array);
void batch_set_pointer(amplane_batch *batch, BatchArray array, void *pointer);

size_t momentum_bytes(const amplane_batch *batch);

/* Copies one leg of one event to four consecutive elements of the batch's precision. */
void batch_copy_leg(const amplane_batch *batch, size_t event, int leg, void *to);

/* Sets the strides for [count][legs][4]. */
void batch_set_dense(amplane_batch *batch, size_t legs);

/* `bytes`, rounded up so that what follows is aligned. */
size_t padded(size_t bytes);

#endif
