/* The one table of a batch's arrays, for code that checks or copies them without caring what they
 * hold. The momenta, which have strides and two types, are apart. */
#ifndef AMPLANE_BACKEND_ARRAYS_H
#define AMPLANE_BACKEND_ARRAYS_H

#include "program/recipe.h"

#include <amplane/evaluate.h>

#include <stdbool.h>

enum { ALLOWED_ANYWHERE, ALLOWED_UNMIXED, ALLOWED_ON_HOST };

typedef struct {
    amplane_array is;
    size_t element_bytes;
    int allowed;
    unsigned wanted;     /* of the program: WANT_HELICITIES and so on */
    InquiryKind inquiry; /* if it holds quadratic forms */
    const char *needs;   /* the name of an input that must come with it, or null */
    double blank;        /* what an output holds for an event that fits no subprocess */
} BatchArray;

enum { MAX_BATCH_ARRAYS = 32 };

typedef struct {
    int count;
    const BatchArray *items[MAX_BATCH_ARRAYS];
    unsigned wanted;
    bool has_inquiries;
    bool is_plain; /* they ask for `values` and nothing else */
} BatchArrays;

/* Lists those that the batch has, inputs first. */
void batch_arrays(const amplane_batch *batch, BatchArrays *arrays);

/* The others belong to the batch as a whole. */
static inline bool is_by_event(const BatchArray *array) {
    return *array->is.shape == 'e';
}

/* The length of each kind of axis but the first. */
typedef struct {
    size_t legs, helicities, flows, spin_states, coefficients, inputs, diagrams;
} Extents;

/* The bytes for one step along its first axis. */
size_t row_bytes(const BatchArray *array, Extents extents);

char *batch_pointer(const amplane_batch *batch, const BatchArray *array);
void batch_set_pointer(amplane_batch *batch, const BatchArray *array, void *pointer);

size_t momentum_bytes(const amplane_batch *batch);

/* Copies one leg of one event to four consecutive elements of the batch's precision. */
void batch_copy_leg(const amplane_batch *batch, size_t event, int leg, void *to);

/* Sets the strides for [count][legs][4]. */
void batch_set_dense(amplane_batch *batch, size_t legs);

/* `bytes`, rounded up so that what follows is aligned. */
size_t padded(size_t bytes);

#endif
