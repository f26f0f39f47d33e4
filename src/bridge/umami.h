/* What libamplane_umami exports: UMAMI, MadGraph7's interface to a matrix element.
 *
 * Its revisions number some keys and statuses differently. These are the ones on which they agree.
 * Indices count from 0. Event i has a scalar at [offset + i], and component mu of leg k at
 * [stride * (legs * mu + k) + offset + i]. */
#ifndef AMPLANE_BRIDGE_UMAMI_H
#define AMPLANE_BRIDGE_UMAMI_H

#include <amplane/status.h>
#include <stdbool.h>

typedef enum {
    UMAMI_SUCCESS,
    UMAMI_ERROR,
    UMAMI_ERROR_NOT_IMPLEMENTED,
    UMAMI_ERROR_UNSUPPORTED_INPUT,
    UMAMI_ERROR_UNSUPPORTED_OUTPUT
} UmamiStatus;

enum { UMAMI_DEVICE_CPU };

enum {
    UMAMI_META_DEVICE,
    UMAMI_META_PARTICLE_COUNT,
    UMAMI_META_DIAGRAM_COUNT,
    UMAMI_META_HELICITY_COUNT,
    UMAMI_META_COLOR_COUNT
};

enum {
    UMAMI_IN_MOMENTA,
    UMAMI_IN_ALPHA_S,
    UMAMI_IN_FLAVOR_INDEX,
    UMAMI_IN_RANDOM_COLOR,
    UMAMI_IN_RANDOM_HELICITY,
    UMAMI_IN_RANDOM_DIAGRAM,
    UMAMI_IN_HELICITY_INDEX,
    UMAMI_IN_DIAGRAM_INDEX,
    UMAMI_INPUT_COUNT
};

enum {
    UMAMI_OUT_MATRIX_ELEMENT,
    UMAMI_OUT_DIAGRAM_AMP2,
    UMAMI_OUT_COLOR_INDEX,
    UMAMI_OUT_HELICITY_INDEX,
    UMAMI_OUT_DIAGRAM_INDEX,
    UMAMI_OUTPUT_COUNT
};

/* Handles are independent of each other, and each serves one thread at a time. */
typedef struct Umami Umami;

AMPLANE_API UmamiStatus umami_get_meta(int key, void *result);
AMPLANE_API UmamiStatus umami_supported_inputs(const bool **table, int *count);
AMPLANE_API UmamiStatus umami_required_inputs(const bool **table, int *count);
AMPLANE_API UmamiStatus umami_supported_outputs(const bool **table, int *count);

AMPLANE_API UmamiStatus umami_initialize(Umami **handle, const char *card);
AMPLANE_API UmamiStatus umami_free(Umami *handle);
AMPLANE_API UmamiStatus umami_set_parameter(Umami *handle, const char *name, double real,
                                            double imaginary);
AMPLANE_API UmamiStatus umami_get_parameter(Umami *handle, const char *name, double *real,
                                            double *imaginary);

AMPLANE_API UmamiStatus umami_matrix_element(Umami *handle, size_t count, size_t stride,
                                             size_t offset, size_t input_count,
                                             const int *input_keys, const void *const *inputs,
                                             size_t output_count, const int *output_keys,
                                             void *const *outputs);

#endif
