/* What a process tells of itself. */
#include "api/describe.h"

#include "support/sized.h"

#include <stdio.h>

const char *amplane_process_warning(const amplane_process *process, size_t index) {
    return process && index < process->warnings.count ? process->warnings.items[index] : NULL;
}

amplane_status amplane_process_options(const amplane_process *process, amplane_options *options,
                                       amplane_error *error) {
    if (!process)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process is null");
    return sized_write(options, &process->family->options, sizeof *options, "options struct",
                       error);
}

size_t amplane_process_subprocess_count(const amplane_process *process) {
    return process ? process->family->set.members.count : 0;
}

amplane_status find_member(const amplane_process *process, size_t index, const Member **member,
                           amplane_error *error) {
    if (index >= amplane_process_subprocess_count(process))
        return report(error, AMPLANE_ERROR_ARGUMENT,
                      "there is no subprocess %td: the process has %zu", (ptrdiff_t)index,
                      amplane_process_subprocess_count(process));
    *member = &process->family->set.members.items[index];
    return AMPLANE_OK;
}

static bool drops_products(const Plan *plan) {
    for (int pair = 0; pair < plan->class_count * plan->class_count; pair++)
        if (!plan->products[pair])
            return true;
    return false;
}

static bool lacks_squares(const Plan *plan) {
    for (int k = 0; k < plan->class_count; k++)
        if (plan->products[k * plan->class_count + k])
            return false;
    return true;
}

amplane_status amplane_process_subprocess(const amplane_process *process, size_t index,
                                          amplane_subprocess *subprocess, amplane_error *error) {
    if (!process)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process is null");
    const Member *member = NULL;
    amplane_status status = find_member(process, index, &member, error);
    if (!member)
        return status;
    const Binding *binding = &process->bindings[member->diagrams];
    const Program *program = &binding->plain->compiled->program;
    bool is_single = process->family->options.precision == AMPLANE_PRECISION_SINGLE;
    amplane_subprocess ours = {.name = member->subprocess->name,
                               .orders = member->orders,
                               .pdg = member->pdg,
                               .masses = binding->masses,
                               .helicities = binding->entry->helicities,
                               .contributes = binding->plain->compiled->contributes,
                               .colour_tags = program->colour_tags,
                               .operations = program->operations,
                               .scratch_bytes = program->scratch_size *
                                                (is_single ? sizeof(float) : sizeof(double)),
                               .program_bytes = program->block_bytes,
                               .legs = member->subprocess->leg_count,
                               .initial_legs = member->subprocess->initial_count,
                               .helicity_count = (int32_t)program->helicity_count,
                               .flow_count = (int32_t)program->flow_count,
                               .label = member->label,
                               .plan = member->diagrams,
                               .propagator_count = member->propagators.count,
                               .has_mirror = member->subprocess->has_mirror,
                               .is_interference = drops_products(binding->entry->plan),
                               .lacks_squares = lacks_squares(binding->entry->plan),
                               .original = member->original,
                               .overlaps = member->overlaps};
    return sized_write(subprocess, &ours, sizeof ours, "subprocess struct", error);
}

amplane_propagator describe_propagator(const amplane_process *process, const Member *member,
                                       InternalLine propagator) {
    const Particle *particle = &process->family->model->particles.items[propagator.particle];
    bool is_s_channel = !(propagator.legs & ((1u << member->subprocess->initial_count) - 1));
    double mass = fabs(point_parameter(process->point, particle->mass));
    bool has_width =
        mass > 0 && (is_s_channel || !process->family->plan_options.zero_tchannel_widths);
    double width = has_width ? fabs(point_parameter(process->point, particle->width)) : 0;
    return (amplane_propagator){
        .mass = mass,
        .width = width,
        .legs = propagator.legs,
        .pdg = particle->pdg,
        .is_s_channel = is_s_channel,
        .is_required = propagator.is_required,
        .veto = propagator.is_vetoed ? process->family->options.bwcutoff * width : 0};
}

amplane_status amplane_process_propagator(const amplane_process *process, size_t subprocess,
                                          size_t index, amplane_propagator *propagator,
                                          amplane_error *error) {
    if (!process)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process is null");
    const Member *member = NULL;
    amplane_status status = find_member(process, subprocess, &member, error);
    if (!member)
        return status;
    if (index >= member->propagators.count)
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no propagator %td: '%s' has %zu",
                      (ptrdiff_t)index, member->subprocess->name, member->propagators.count);
    amplane_propagator ours =
        describe_propagator(process, member, member->propagators.items[index]);
    return sized_write(propagator, &ours, sizeof ours, "propagator struct", error);
}

amplane_status report_no_match(const ProcessSet *set, Match match, const int32_t *pdg, int legs,
                               amplane_status status, amplane_error *error) {
    if (match.rival != NO_MEMBER) {
        const Member *a = &set->members.items[match.member], *b = &set->members.items[match.rival];
        return report(error, status,
                      "the legs fit both '%s' [%s] and '%s' [%s], which differ: evaluate them one "
                      "at a time",
                      a->subprocess->name, a->orders, b->subprocess->name, b->orders);
    }
    char codes[13 * MAX_LEGS + 8] = "";
    size_t length = 0;
    for (int leg = 0; leg < legs && leg < MAX_LEGS; leg++)
        length += (size_t)snprintf(codes + length, sizeof codes - length, " %d", pdg[leg]);
    return report(error, status, "no subprocess has the legs%s%s", codes,
                  legs > MAX_LEGS ? " ..." : "");
}

amplane_status amplane_process_match(const amplane_process *process, const int32_t *pdg,
                                     int32_t legs, size_t *index, int32_t *order,
                                     amplane_error *error) {
    if (!process || !pdg)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the process or the PDG codes are null");
    legs = unpadded_legs(pdg, legs);
    const ProcessSet *set = &process->family->set;
    Match match = process_set_match(set, pdg, legs, NULL, order);
    if (index && match.member != NO_MEMBER)
        *index = (size_t)match.member;
    return is_settled(match) ? AMPLANE_OK
                             : report_no_match(set, match, pdg, legs, AMPLANE_ERROR_INPUT, error);
}

int unpadded_legs(const int32_t *pdg, int legs) {
    while (legs > 0 && pdg[legs - 1] == 0)
        legs--;
    return legs;
}
