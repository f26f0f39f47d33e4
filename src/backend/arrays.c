#include "backend/arrays.h"

#include <lanes/base.h>

#include <string.h>

int batch_arrays(const amplane_batch *batch, size_t legs, size_t helicities, size_t flows,
                 BatchArray *arrays) {
#define ARRAY_OF(member, count) offsetof(amplane_batch, member), (count) * sizeof *batch->member
    const BatchArray all[] = {
        {ARRAY_OF(alpha_s, 1), false, false},
        {ARRAY_OF(helicities, legs), false, true},
        {ARRAY_OF(helicity_random, 1), false, false},
        {ARRAY_OF(flow_random, 1), false, false},
        {ARRAY_OF(flow_mask_row, 1), false, false},
        {ARRAY_OF(values, 1), true, false},
        {ARRAY_OF(event_status, 1), true, false},
        {ARRAY_OF(helicity_values, helicities), true, false},
        {ARRAY_OF(drawn_helicity, 1), true, false},
        {ARRAY_OF(drawn_flow, 1), true, false},
        {ARRAY_OF(drawn_colour_tags, 2 * legs), true, true},
        {ARRAY_OF(flow_amplitudes, 2 * helicities * flows), true, false},
        {ARRAY_OF(recomputed, 1), true, false},
    };
#undef ARRAY_OF
    int count = 0;
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        if (batch_pointer(batch, all[k]))
            arrays[count++] = all[k];
    return count;
}

char *batch_pointer(const amplane_batch *batch, BatchArray array) {
    char *pointer;
    memcpy(&pointer, (const char *)batch + array.member, sizeof pointer);
    return pointer;
}

void batch_set_pointer(amplane_batch *batch, BatchArray array, void *pointer) {
    memcpy((char *)batch + array.member, &pointer, sizeof pointer);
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
