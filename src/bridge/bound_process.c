#include "bridge/bound_process.h"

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

static void list_flavours(BoundProcess *bound, const amplane_process *unpruned,
                          const Description *description) {
    for (size_t index = 0; index < amplane_process_subprocess_count(bound->process); index++) {
        const amplane_subprocess own = subprocess_of(bound->process, index);
        const amplane_subprocess whole = subprocess_of(unpruned, index);
        if (index && own.legs != bound->flavours.items[0].subprocess.legs)
            fail(AMPLANE_ERROR_INPUT, "%s and %s differ in their number of legs",
                 bound->flavours.items[0].subprocess.name, own.name);
        const Numbering numbering = numbering_create(&bound->arena, &own, &whole, description);
        APPEND(&bound->arena, bound->flavours, (Flavour){own, numbering});
    }
}

void bound_load_model(BoundProcess *bound, const Description *description) {
    amplane_error error;
    require(amplane_model_load_in_scheme(description->model, description->scheme, &bound->model,
                                         &error),
            &error);
}

void bound_copy_model(BoundProcess *bound, const amplane_model *model) {
    amplane_error error;
    require(amplane_model_copy(model, &bound->model, &error), &error);
}

void bound_read_card(BoundProcess *bound, const char *path) {
    amplane_error error;
    require(amplane_model_read_card(bound->model, path, &error), &error);
}

void bound_plan(BoundProcess *bound, const Description *description) {
    const amplane_options options = {.size = sizeof options,
                                     .backend = description->backend,
                                     .tchannel_widths = description->tchannel_widths,
                                     .off_shell = AMPLANE_OFF_SHELL_KEEP,
                                     .bwcutoff = description->bwcutoff};
    amplane_error error;
    amplane_process_free(bound->process);
    bound->flavours.count = 0;
    require(amplane_process_create(bound->model, description->process, &options, &bound->process,
                                   &error),
            &error);
    list_flavours(bound, bound->process, description);
}

void bound_rebind(BoundProcess *bound, const BoundProcess *defaults,
                  const Description *description) {
    amplane_error error;
    require(amplane_process_rebind(defaults->process, bound->model, &bound->process, &error),
            &error);
    list_flavours(bound, defaults->process, description);
}

double bound_parameter(const BoundProcess *bound, const char *name) {
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_error error;
    if (name)
        require(amplane_model_find_parameter(bound->model, name, &parameter, &error), &error);
    return parameter.real;
}

static bool is_narrow(double width, double mass, double share) {
    return width != 0 && fabs(width) < fabs(share * mass);
}

/* A width that is no input is left alone, since its particle may have no part in the process. */
static bool raise_widths(BoundProcess *bound, double share) {
    bool has_changed = false;
    amplane_error error;
    require(amplane_model_freeze_widths(bound->model, &error), &error);
    for (size_t index = 0; index < amplane_model_particle_count(bound->model); index++) {
        amplane_particle particle = {.size = sizeof particle};
        require(amplane_model_particle(bound->model, index, &particle, &error), &error);
        if (is_narrow(particle.width, particle.mass, share))
            has_changed |=
                amplane_model_set(
                    bound->model, arena_format(&bound->arena, "decay %d", abs(particle.pdg)),
                    copysign(share * particle.mass, particle.width), NULL) == AMPLANE_OK;
    }
    return has_changed;
}

void bound_widen(BoundProcess *bound, const Description *description, double share) {
    if (description->scheme == AMPLANE_WIDTHS_COMPLEX_MASS) /* MadEvent leaves those as they are */
        return;
    const bool has_changed = raise_widths(bound, share);
    FOR_EACH (propagator, description->propagators) {
        const double width = bound_parameter(bound, propagator->width);
        const double mass = bound_parameter(bound, propagator->mass);
        if (is_narrow(width, mass, share))
            fail(AMPLANE_ERROR_UNSUPPORTED,
                 "small_width_treatment cannot raise the width %s, which is no input of the model; "
                 "set it below %.2g in the run card",
                 propagator->width, fabs(width / mass));
    }
    if (!has_changed)
        return;

    amplane_error error;
    amplane_process *narrow = bound->process, *wide;
    require(amplane_process_rebind(narrow, bound->model, &wide, &error), &error);
    bound->process = wide;
    bound->flavours.count = 0;
    list_flavours(bound, narrow, description);
    amplane_process_free(narrow);
}

amplane_backend bound_backend(const BoundProcess *bound) {
    amplane_options options = {.size = sizeof options};
    amplane_error error;
    require(amplane_process_options(bound->process, &options, &error), &error);
    return options.backend;
}

void bound_print_warnings(const BoundProcess *bound) {
    const char *text;
    for (size_t index = 0; (text = amplane_model_warning(bound->model, index)); index++)
        fprintf(stderr, "amplane: warning: %s\n", text);
    for (size_t index = 0; (text = amplane_process_warning(bound->process, index)); index++)
        fprintf(stderr, "amplane: warning: %s\n", text);
}

void bound_free(BoundProcess *bound) {
    amplane_process_free(bound->process);
    amplane_model_free(bound->model);
    arena_clear(&bound->arena);
    *bound = (BoundProcess){0};
}
