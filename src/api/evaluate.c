#include "api/evaluate.h"

#include "api/inquiry.h"
#include "support/sized.h"

#include <string.h>

enum { LONGEST_ROW = 1000 };

static bool has_array(const BatchArrays *arrays, const char *name) {
    for (int k = 0; k < arrays->count; k++)
        if (strcmp(arrays->items[k]->is.name, name) == 0)
            return true;
    return false;
}

/* A misaligned access would leave the caller's CUDA context unusable. */
static bool is_misaligned(const amplane_batch *batch, const void *pointer, size_t element_bytes) {
    size_t alignment = element_bytes < sizeof(double) ? element_bytes : sizeof(double);
    return batch->memory == AMPLANE_MEMORY_DEVICE && (uintptr_t)pointer % alignment != 0;
}

static amplane_status check_arrays(const amplane_batch *batch, const BatchArrays *arrays,
                                   amplane_error *error) {
    if (!arrays->count || !arrays->items[arrays->count - 1]->is.is_output)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the batch has no array for its results");
    for (int k = 0; k < arrays->count; k++) {
        const BatchArray *array = arrays->items[k];
        const char *fault =
            array->allowed == ALLOWED_UNMIXED && batch->pdg ? "is mixed, so it cannot have"
            : array->allowed == ALLOWED_ON_HOST && batch->memory == AMPLANE_MEMORY_DEVICE
                ? "is in device memory, so it cannot have"
            : is_misaligned(batch, batch_pointer(batch, array), array->element_bytes)
                ? "is in device memory, and has a misaligned"
                : NULL;
        if (fault)
            return report(error, AMPLANE_ERROR_ARGUMENT, "the batch %s '%s'", fault,
                          array->is.name);
        if (array->needs && !has_array(arrays, array->needs))
            return report(error, AMPLANE_ERROR_ARGUMENT, "the batch has '%s' without '%s'",
                          array->is.name, array->needs);
    }
    return AMPLANE_OK;
}

/* What is wrong with the rest of the batch, or null. */
static const char *find_fault(const amplane_process *process, const amplane_batch *batch) {
    if ((unsigned)batch->memory > AMPLANE_MEMORY_DEVICE ||
        (unsigned)batch->momenta_precision > AMPLANE_PRECISION_SINGLE)
        return "has an unknown value in 'memory' or 'momenta_precision'";
    if (batch->memory == AMPLANE_MEMORY_DEVICE &&
        process->family->options.backend != AMPLANE_BACKEND_CUDA)
        return "is in device memory, which only the cuda back end can read";
    if (batch->count == 0)
        return NULL;
    if (!batch->momenta)
        return "has no momenta";
    if (is_misaligned(batch, batch->momenta, momentum_bytes(batch) / 4))
        return "is in device memory, and has misaligned momenta";
    if (batch->flow_mask_count && (!batch->flow_masks || !batch->flow_mask_row))
        return "has a 'flow_mask_count' without 'flow_masks' and 'flow_mask_row'";
    if (batch->pdg && (batch->legs < 3 || batch->legs > LONGEST_ROW))
        return "is mixed, so 'legs' must be the length of a row of 'pdg', from 3 to 1000";
    return find_inquiry_fault(batch);
}

amplane_status check_running(const Plan *plan, const amplane_batch *batch, amplane_error *error) {
    if (batch->scale && plan->cannot_scale)
        return report(error, AMPLANE_ERROR_UNSUPPORTED,
                      "the scale cannot be given for each event: %s depends on it, which is not "
                      "followed in masses, beside running.py, or for polynomials and derivatives",
                      plan->cannot_scale);
    if (!batch->alpha_s || !plan->cannot_run)
        return AMPLANE_OK;
    return report(error, AMPLANE_ERROR_UNSUPPORTED,
                  "alpha_s cannot be given for each event: the coupling %s depends on it other "
                  "than by powers of g_s",
                  plan->cannot_run);
}

amplane_status member_routines(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, const BatchArrays *arrays,
                               Routines *routines, amplane_error *error) {
    *routines = (Routines){.is_plain = arrays->is_plain};
    amplane_status status =
        check_running(process->bindings[member->diagrams].entry->plan, batch, error);
    return status == AMPLANE_OK && !arrays->has_inquiries
               ? process_routines(process, member, arrays->wanted, routines, error)
               : status;
}

amplane_status evaluate_member(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, const BatchArrays *arrays,
                               amplane_error *error) {
    Routines routines;
    amplane_status status = member_routines(process, member, batch, arrays, &routines, error);
    if (status != AMPLANE_OK)
        return status;
    return arrays->has_inquiries ? evaluate_inquiries(process, member, batch, arrays, error)
                                 : backend_run(&process->family->backend, routines, batch, error);
}

static void set_default_strides(amplane_batch *batch, int legs) {
    if (!batch->event_stride && !batch->leg_stride && !batch->component_stride)
        batch_set_dense(batch, (size_t)legs);
}

static amplane_status evaluate_uniform(const amplane_process *process, amplane_batch *batch,
                                       const BatchArrays *arrays, amplane_error *error) {
    const Member *member = NULL;
    amplane_status status = find_member(process, (size_t)batch->subprocess, &member, error);
    if (!member)
        return status;
    int legs = member->subprocess->leg_count;
    if (batch->legs && batch->legs != legs)
        return report(error, AMPLANE_ERROR_ARGUMENT,
                      "the batch has %d legs an event, but '%s' has %d", batch->legs,
                      member->subprocess->name, legs);
    batch->legs = legs;
    set_default_strides(batch, legs);
    return batch->count ? evaluate_member(process, member, batch, arrays, error) : AMPLANE_OK;
}

amplane_status amplane_evaluate(const amplane_process *process, const amplane_batch *given,
                                amplane_error *error) {
    if (!process)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process is null");
    amplane_batch batch;
    amplane_status status = sized_read(&batch, sizeof batch, given, "batch", error);
    if (status != AMPLANE_OK)
        return status;
    BatchArrays arrays;
    batch_arrays(&batch, &arrays);
    if (batch.count && (status = check_arrays(&batch, &arrays, error)) != AMPLANE_OK)
        return status;
    const char *fault = find_fault(process, &batch);
    if (fault)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the batch %s", fault);

    if (batch.pdg) {
        set_default_strides(&batch, batch.legs);
        status = evaluate_mixed(process, &batch, error);
    } else {
        status = evaluate_uniform(process, &batch, &arrays, error);
    }
    if (status != AMPLANE_OK || !batch.event_status || batch.memory == AMPLANE_MEMORY_DEVICE)
        return status;
    for (size_t event = 0; event < batch.count; event++)
        if (batch.event_status[event] != AMPLANE_EVENT_OK)
            return explain_refusal(process, &batch, event,
                                   (amplane_event_status)batch.event_status[event], error);
    return AMPLANE_OK;
}
