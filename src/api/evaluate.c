#include "api/evaluate.h"

#include "backend/arrays.h"
#include "support/sized.h"

enum { LONGEST_ROW = 1000 };

static unsigned wanted_by(const amplane_batch *batch) {
    bool helicities = batch->helicities || batch->helicity_values || batch->drawn_helicity;
    return (helicities ? WANT_HELICITIES : 0) |
           (batch->drawn_flow || batch->drawn_colour_tags ? WANT_FLOWS : 0) |
           (batch->flow_amplitudes ? WANT_HELICITIES | WANT_AMPLITUDES : 0);
}

static bool has_results(const amplane_batch *batch) {
    return batch->values || batch->event_status || batch->helicity_values ||
           batch->drawn_helicity || batch->drawn_flow || batch->drawn_colour_tags ||
           batch->flow_amplitudes;
}

/* A misaligned access would leave the caller's CUDA context unusable. */
static bool is_aligned(const amplane_batch *batch) {
    uintptr_t doubles = (uintptr_t)batch->alpha_s | (uintptr_t)batch->values |
                        (uintptr_t)batch->helicity_values | (uintptr_t)batch->helicity_random |
                        (uintptr_t)batch->flow_random | (uintptr_t)batch->flow_amplitudes;
    uintptr_t integers = (uintptr_t)batch->event_status | (uintptr_t)batch->drawn_helicity |
                         (uintptr_t)batch->drawn_flow | (uintptr_t)batch->drawn_colour_tags |
                         (uintptr_t)batch->flow_mask_row | (uintptr_t)batch->recomputed;
    return doubles % sizeof(double) == 0 && integers % sizeof(int32_t) == 0 &&
           (uintptr_t)batch->momenta % (momentum_bytes(batch) / 4) == 0;
}

/* What is wrong with the batch itself, or null. */
static const char *find_fault(const amplane_process *process, const amplane_batch *batch) {
    bool on_device = batch->memory == AMPLANE_MEMORY_DEVICE;
    if ((unsigned)batch->memory > AMPLANE_MEMORY_DEVICE ||
        (unsigned)batch->momenta_precision > AMPLANE_PRECISION_SINGLE)
        return "has an unknown value in 'memory' or 'momenta_precision'";
    if (on_device && process->family->options.backend != AMPLANE_BACKEND_CUDA)
        return "is in device memory, which only the cuda back end can read";
    if (batch->count == 0)
        return NULL;
    if (!batch->momenta)
        return "has no momenta";
    if (!has_results(batch))
        return "has no array for its results";
    if (on_device && !is_aligned(batch))
        return "is in device memory, where each array must be aligned to its elements";
    if (batch->drawn_helicity && !batch->helicity_random)
        return "has 'drawn_helicity' without 'helicity_random'";
    if ((wanted_by(batch) & WANT_FLOWS) && !batch->flow_random)
        return "draws a colour flow without 'flow_random'";
    if (batch->flow_mask_count && (!batch->flow_masks || !batch->flow_mask_row))
        return "has a 'flow_mask_count' without 'flow_masks' and 'flow_mask_row'";
    if (batch->pdg && on_device)
        return "is mixed and in device memory; evaluate each subprocess apart, or from the host";
    if (batch->pdg && (batch->helicity_values || batch->flow_amplitudes || batch->flow_mask_count))
        return "is mixed, so it cannot have 'helicity_values', 'flow_amplitudes' or 'flow_masks'";
    if (batch->pdg && (batch->legs < 3 || batch->legs > LONGEST_ROW))
        return "is mixed, so 'legs' must be the length of a row of 'pdg', from 3 to 1000";
    return NULL;
}

amplane_status evaluate_member(const amplane_process *process, const Member *member,
                               const amplane_batch *batch, amplane_error *error) {
    const char *cannot_run = process->bindings[member->diagrams].entry->plan->cannot_run;
    if (batch->alpha_s && cannot_run)
        return report(error, AMPLANE_ERROR_UNSUPPORTED,
                      "alpha_s cannot be given for each event: the coupling %s depends on it other "
                      "than by powers of g_s",
                      cannot_run);
    Job job;
    amplane_status status = process_job(process, member, wanted_by(batch), &job, error);
    return status == AMPLANE_OK ? backend_run(&process->family->backend, job, batch, error)
                                : status;
}

static void set_default_strides(amplane_batch *batch, int legs) {
    if (!batch->event_stride && !batch->leg_stride && !batch->component_stride)
        batch_set_dense(batch, (size_t)legs);
}

static amplane_status evaluate_uniform(const amplane_process *process, amplane_batch *batch,
                                       amplane_error *error) {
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
    return batch->count ? evaluate_member(process, member, batch, error) : AMPLANE_OK;
}

amplane_status amplane_evaluate(const amplane_process *process, const amplane_batch *given,
                                amplane_error *error) {
    if (!process)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process is null");
    amplane_batch batch;
    amplane_status status = sized_read(&batch, sizeof batch, given, "batch", error);
    if (status != AMPLANE_OK)
        return status;
    const char *fault = find_fault(process, &batch);
    if (fault)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the batch %s", fault);

    if (batch.pdg) {
        set_default_strides(&batch, batch.legs);
        status = evaluate_mixed(process, &batch, error);
    } else {
        status = evaluate_uniform(process, &batch, error);
    }
    if (status != AMPLANE_OK || !batch.event_status || batch.memory == AMPLANE_MEMORY_DEVICE)
        return status;
    for (size_t event = 0; event < batch.count; event++)
        if (batch.event_status[event] != AMPLANE_EVENT_OK)
            return explain_refusal(process, &batch, event,
                                   (amplane_event_status)batch.event_status[event], error);
    return AMPLANE_OK;
}
