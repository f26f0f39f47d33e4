#include "backend/arrays.h"

#include <lanes/base.h>

#include <math.h>
#include <string.h>

enum { IN, OUT };
enum { BYTES_float64 = 8, BYTES_complex128 = 16, BYTES_int32 = 4, BYTES_int8 = 1, BYTES_uint8 = 1 };

// clang-format off
#define ARRAY_OF(name, element, shape, direction) \
    .is = {#name, offsetof(amplane_batch, name), #element, shape, direction}, \
    .element_bytes = BYTES_##element
#define FORMS_OF(name, element, shape, kind) \
    ARRAY_OF(name, element, shape, OUT), .inquiry = (kind), .blank = NAN

static const BatchArray table[] = {
    {ARRAY_OF(pdg,               int32,      "el",  IN),  .allowed = ALLOWED_ON_HOST},
    {ARRAY_OF(subprocesses,      int32,      "e",   IN),  .needs = "pdg"},
    {ARRAY_OF(alpha_s,           float64,    "e",   IN)},
    {ARRAY_OF(scale,             float64,    "e",   IN)},
    {ARRAY_OF(helicities,        int8,       "el",  IN),  .wanted = WANT_HELICITIES},
    {ARRAY_OF(helicity_random,   float64,    "e",   IN)},
    {ARRAY_OF(flow_random,       float64,    "e",   IN)},
    {ARRAY_OF(flow_masks,        uint8,      "mf",  IN),  .allowed = ALLOWED_UNMIXED},
    {ARRAY_OF(flow_mask_row,     int32,      "e",   IN)},
    {ARRAY_OF(values,            float64,    "e",   OUT), .blank = NAN},
    {ARRAY_OF(event_status,      int32,      "e",   OUT), .blank = AMPLANE_EVENT_NO_SUBPROCESS},
    {ARRAY_OF(recomputed,        int32,      "e",   OUT)},
    {ARRAY_OF(helicity_values,   float64,    "eh",  OUT), .wanted = WANT_HELICITIES,
     .allowed = ALLOWED_UNMIXED},
    {ARRAY_OF(drawn_helicity,    int32,      "e",   OUT), .wanted = WANT_HELICITIES,
     .needs = "helicity_random", .blank = -1},
    {ARRAY_OF(drawn_flow,        int32,      "e",   OUT), .wanted = WANT_FLOWS,
     .needs = "flow_random", .blank = -1},
    {ARRAY_OF(drawn_colour_tags, int32,      "el2", OUT), .wanted = WANT_FLOWS,
     .needs = "flow_random"},
    {ARRAY_OF(flow_amplitudes,   complex128, "ehf", OUT), .wanted = WANT_HELICITIES | WANT_AMPLITUDES,
     .allowed = ALLOWED_UNMIXED},
    {FORMS_OF(colour_correlations, float64,    "ell",  INQUIRY_COLOUR)},
    {FORMS_OF(spin_density,        complex128, "ess",  INQUIRY_SPIN_DENSITY)},
    {FORMS_OF(spin_tensor,         float64,    "e44",  INQUIRY_TENSOR)},
    {FORMS_OF(spin_colour_tensor,  float64,    "el44", INQUIRY_COLOUR_TENSOR)},
    {FORMS_OF(pair_spins,          float64,    "e44",  INQUIRY_PAIR), .allowed = ALLOWED_ON_HOST},
    {FORMS_OF(polynomial,          float64,    "ec",   INQUIRY_POLYNOMIAL)},
    {FORMS_OF(gradient,            float64,    "ei",   INQUIRY_GRADIENT)},
    {FORMS_OF(diagram_values,      float64,    "ed",   INQUIRY_DIAGRAMS), .allowed = ALLOWED_UNMIXED},
    {FORMS_OF(momentum_gradient,   float64,    "el4",  INQUIRY_MOMENTUM_GRADIENT)},
};
// clang-format on

enum { TABLE_SIZE = sizeof table / sizeof *table };
_Static_assert((int)TABLE_SIZE <= (int)MAX_BATCH_ARRAYS, "a batch may have them all");

const amplane_array *amplane_batch_array(size_t index) {
    return index < TABLE_SIZE ? &table[index].is : NULL;
}

void batch_arrays(const amplane_batch *batch, BatchArrays *arrays) {
    arrays->count = 0;
    arrays->wanted = 0;
    arrays->has_inquiries = false;
    arrays->is_plain = true;
    LANES_UNROLL
    for (const BatchArray *array = table; array < table + TABLE_SIZE; array++) {
        if (!batch_pointer(batch, array) || (*array->is.shape == 'm' && !batch->flow_mask_count))
            continue;
        arrays->items[arrays->count++] = array;
        arrays->wanted |= array->wanted;
        arrays->has_inquiries |= array->inquiry != NO_INQUIRY;
        if (array->wanted ||
            (array->is.is_output && array->is.offset != offsetof(amplane_batch, values)))
            arrays->is_plain = false;
    }
}

size_t row_bytes(const BatchArray *array, Extents extents) {
    size_t bytes = array->element_bytes;
    for (const char *axis = array->is.shape + 1; *axis; axis++)
        bytes *= *axis == 'l'   ? extents.legs
                 : *axis == 'h' ? extents.helicities
                 : *axis == 'f' ? extents.flows
                 : *axis == 's' ? extents.spin_states
                 : *axis == 'c' ? extents.coefficients
                 : *axis == 'i' ? extents.inputs
                 : *axis == 'd' ? extents.diagrams
                                : (size_t)(*axis - '0');
    return bytes;
}

char *batch_pointer(const amplane_batch *batch, const BatchArray *array) {
    char *pointer;
    memcpy(&pointer, (const char *)batch + array->is.offset, sizeof pointer);
    return pointer;
}

void batch_set_pointer(amplane_batch *batch, const BatchArray *array, void *pointer) {
    memcpy((char *)batch + array->is.offset, &pointer, sizeof pointer);
}

size_t momentum_bytes(const amplane_batch *batch) {
    return 4 *
           (batch->momenta_precision == AMPLANE_PRECISION_SINGLE ? sizeof(float) : sizeof(double));
}

void batch_copy_leg(const amplane_batch *batch, size_t event, int leg, void *to) {
    ptrdiff_t at = (ptrdiff_t)event * batch->event_stride + leg * batch->leg_stride;
    for (int mu = 0; mu < 4; mu++, at += batch->component_stride)
        if (batch->momenta_precision == AMPLANE_PRECISION_SINGLE)
            ((float *)to)[mu] = ((const float *)batch->momenta)[at];
        else
            ((double *)to)[mu] = ((const double *)batch->momenta)[at];
}

void batch_set_dense(amplane_batch *batch, size_t legs) {
    batch->event_stride = 4 * (ptrdiff_t)legs;
    batch->leg_stride = 4;
    batch->component_stride = 1;
}

size_t padded(size_t bytes) {
    return (bytes + LANES_ALIGNMENT - 1) / LANES_ALIGNMENT * LANES_ALIGNMENT;
}
