#include "bridge/binding.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

void require(amplane_status status, const amplane_error *error) {
    if (status != AMPLANE_OK)
        rethrow(error);
}

const char *environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void read_backend_variable(Description *description) {
    const char *name = environment("AMPLANE_BACKEND");
    if (name)
        description->backend = backend_named(name, "AMPLANE_BACKEND");
}

static amplane_subprocess subprocess_of(const amplane_process *process, size_t index) {
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    amplane_error error;
    require(amplane_process_subprocess(process, index, &subprocess, &error), &error);
    return subprocess;
}

static void list_flavours(Binding *binding, const amplane_process *unpruned,
                          const Description *description) {
    for (size_t index = 0; index < amplane_process_subprocess_count(binding->process); index++) {
        const amplane_subprocess own = subprocess_of(binding->process, index);
        const amplane_subprocess whole = subprocess_of(unpruned, index);
        if (index && own.legs != binding->flavours.items[0].subprocess.legs)
            fail(AMPLANE_ERROR_INPUT, "%s and %s differ in their number of legs",
                 binding->flavours.items[0].subprocess.name, own.name);
        const Numbering numbering = numbering_create(&binding->arena, &own, &whole, description);
        APPEND(&binding->arena, binding->flavours, (Flavour){own, numbering});
    }
}

void binding_load_model(Binding *binding, const Description *description) {
    amplane_error error;
    require(amplane_model_load(description->model, &binding->model, &error), &error);
}

void binding_copy_model(Binding *binding, const amplane_model *model) {
    amplane_error error;
    require(amplane_model_copy(model, &binding->model, &error), &error);
}

void binding_read_card(Binding *binding, const char *path) {
    amplane_error error;
    require(amplane_model_read_card(binding->model, path, &error), &error);
}

void binding_plan(Binding *binding, const Description *description) {
    const amplane_options options = {.size = sizeof options,
                                     .backend = description->backend,
                                     .tchannel_widths = description->tchannel_widths,
                                     .off_shell = AMPLANE_OFF_SHELL_KEEP};
    amplane_error error;
    require(amplane_process_create(binding->model, description->process, &options,
                                   &binding->process, &error),
            &error);
    list_flavours(binding, binding->process, description);
}

void binding_rebind(Binding *binding, const Binding *defaults, const Description *description) {
    amplane_error error;
    require(amplane_process_rebind(defaults->process, binding->model, &binding->process, &error),
            &error);
    list_flavours(binding, defaults->process, description);
}

double binding_parameter(const Binding *binding, const char *name) {
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_error error;
    if (name)
        require(amplane_model_find_parameter(binding->model, name, &parameter, &error), &error);
    return parameter.real;
}

void binding_widen(Binding *binding, const Description *description, double share) {
    amplane_error error;
    bool has_changed = false;
    FOR_EACH (propagator, description->propagators) {
        const double width = binding_parameter(binding, propagator->width);
        const double least = fabs(share * binding_parameter(binding, propagator->mass));
        if (width == 0 || fabs(width) >= least)
            continue;
        if (amplane_model_set(binding->model, propagator->width, copysign(least, width), &error))
            rethrow_in(&error,
                       "small_width_treatment cannot raise the width %s, so set it below %.2g in "
                       "the run card",
                       propagator->width, fabs(share * width) / least);
        has_changed = true;
    }
    if (!has_changed)
        return;

    amplane_process *narrow = binding->process, *wide;
    require(amplane_process_rebind(narrow, binding->model, &wide, &error), &error);
    binding->process = wide;
    binding->flavours.count = 0;
    list_flavours(binding, narrow, description);
    amplane_process_free(narrow);
}

amplane_backend binding_backend(const Binding *binding) {
    amplane_options options = {.size = sizeof options};
    amplane_error error;
    require(amplane_process_options(binding->process, &options, &error), &error);
    return options.backend;
}

void binding_print_warnings(const Binding *binding) {
    const char *text;
    for (size_t index = 0; (text = amplane_model_warning(binding->model, index)); index++)
        fprintf(stderr, "amplane: warning: %s\n", text);
    for (size_t index = 0; (text = amplane_process_warning(binding->process, index)); index++)
        fprintf(stderr, "amplane: warning: %s\n", text);
}

void binding_free(Binding *binding) {
    amplane_process_free(binding->process);
    amplane_model_free(binding->model);
    arena_clear(&binding->arena);
    *binding = (Binding){0};
}
