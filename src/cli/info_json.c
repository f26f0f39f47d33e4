/* One object, in which each item of a list has a line. */
#include "cli/info.h"
#include "text/escape.h"

enum { DIGITS = 17 };

static const char *item_start(bool is_first) {
    return is_first ? "\n    " : ",\n    ";
}

static void print_installation(Arena *arena, const InstallationInfo *info) {
    printf("{\n  \"version\": \"%s\",\n  \"backends\": [", amplane_version());
    FOR_EACH (backend, info->backends)
        printf("%s{\"name\": \"%s\", \"built\": %s, \"usable\": %s, \"obstacle\": %s}",
               item_start(backend == info->backends.items), backend->name,
               backend->is_built ? "true" : "false", backend->obstacle ? "false" : "true",
               json_string(arena, backend->obstacle));
    printf("\n  ],\n  \"models\": [");
    FOR_EACH (model, info->models) {
        printf("%s{\"name\": %s, \"folder\": %s, \"restrictions\": [",
               item_start(model == info->models.items), json_string(arena, model->name),
               json_string(arena, model->folder));
        FOR_EACH (restriction, model->restrictions)
            printf("%s%s", restriction == model->restrictions.items ? "" : ", ",
                   json_string(arena, *restriction));
        printf("]}");
    }
    puts("\n  ]\n}");
}

/* The last member. */
static void print_parameters(Arena *arena, ParameterList parameters) {
    printf("\n  ],\n  \"parameters\": [");
    FOR_EACH (parameter, parameters)
        printf(
            "%s{\"name\": %s, \"kind\": \"%s\", \"entry\": %s, \"value\": %s, \"imaginary\": %s}",
            item_start(parameter == parameters.items), json_string(arena, parameter->name),
            parameter_kind(parameter), json_string(arena, parameter->entry),
            json_number(arena, parameter->real, DIGITS),
            json_number(arena, parameter->imaginary, DIGITS));
    puts("\n  ]\n}");
}

static void print_model(Arena *arena, const ModelInfo *info) {
    printf("{\n  \"particles\": [");
    FOR_EACH (particle, info->particles)
        printf("%s{\"name\": %s, \"antiname\": %s, \"pdg\": %d, \"spin\": %g, \"colour\": %d, "
               "\"charge\": %s, \"mass\": %s, \"width\": %s}",
               item_start(particle == info->particles.items), json_string(arena, particle->name),
               json_string(arena, particle->antiname), particle->pdg, (particle->spin - 1) / 2.0,
               particle->colour, json_number(arena, particle->charge, DIGITS),
               json_number(arena, particle->mass, DIGITS),
               json_number(arena, particle->width, DIGITS));
    print_parameters(arena, info->parameters);
}

static void print_subprocess(Arena *arena, const amplane_subprocess *subprocess) {
    printf("{\"name\": %s, \"label\": %d, \"pdg\": [", json_string(arena, subprocess->name),
           subprocess->label);
    for (int leg = 0; leg < subprocess->legs; leg++)
        printf("%s%d", leg ? ", " : "", subprocess->pdg[leg]);
    printf("], \"initial_legs\": %d, \"orders\": %s, \"helicities\": %d, "
           "\"contributing_helicities\": %d, "
           "\"colour_flows\": %d, \"operations\": %.0f, \"scratch_bytes\": %zu, \"program_bytes\": "
           "%zu, "
           "\"plan\": %d}",
           subprocess->initial_legs, json_string(arena, subprocess->orders),
           subprocess->helicity_count, contributing_helicities(subprocess), subprocess->flow_count,
           subprocess->operations, subprocess->scratch_bytes, subprocess->program_bytes,
           subprocess->plan);
}

static void print_process(Arena *arena, const ProcessInfo *info) {
    printf("{\n  \"backend\": \"%s\",\n  \"precision\": \"%s\",\n  \"threads\": %d,\n  "
           "\"subprocesses\": [",
           amplane_backend_name(info->options.backend), precision_name(info->options.precision),
           info->options.threads);
    FOR_EACH (subprocess, info->subprocesses) {
        fputs(item_start(subprocess == info->subprocesses.items), stdout);
        print_subprocess(arena, subprocess);
    }
    print_parameters(arena, info->inputs);
}

const InfoPrinter info_as_json = {print_installation, print_model, print_process};
