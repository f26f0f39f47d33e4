/* amplane info */
#include "cli/job.h"

#include <string.h>

static void print_backends(Job *job) {
    printf("amplane %s\n\nback ends:\n", amplane_version());
    const char *name;
    for (amplane_backend backend = AMPLANE_BACKEND_SCALAR; (name = amplane_backend_name(backend));
         backend++) {
        if (!amplane_backend_built(backend))
            printf("  %-8s not built\n", name);
        else if (amplane_backend_check(backend, &job->error) == AMPLANE_OK)
            printf("  %-8s built, usable\n", name);
        else
            printf("  %-8s built, cannot run: %s\n", name, job->error.message);
    }
}

static const char *in_bytes(Arena *arena, size_t bytes) {
    return bytes < 10000      ? arena_format(arena, "%zu B", bytes)
           : bytes < 10000000 ? arena_format(arena, "%.0f kB", (double)bytes / 1e3)
                              : arena_format(arena, "%.0f MB", (double)bytes / 1e6);
}

static void print_subprocess(Arena *arena, const amplane_subprocess *subprocess) {
    printf("\n%s", subprocess->name);
    if (subprocess->label)
        printf(" @%d", subprocess->label);
    printf("\n  PDG codes    ");
    for (int leg = 0; leg < subprocess->legs; leg++)
        printf(" %d", subprocess->pdg[leg]);
    int contributing = 0;
    for (int row = 0; row < subprocess->helicity_count; row++)
        contributing += subprocess->contributes[row];
    printf("\n  orders        %s\n", subprocess->orders);
    printf("  helicities    %d, of which %d contribute\n", subprocess->helicity_count,
           contributing);
    printf("  colour flows  %d\n", subprocess->flow_count);
    printf("  operations    %.0f an event\n", subprocess->operations);
    printf("  memory        %s of scratch an event, %s of program (plan %d)\n",
           in_bytes(arena, subprocess->scratch_bytes), in_bytes(arena, subprocess->program_bytes),
           subprocess->plan);
}

static void print_process(Job *job) {
    amplane_options options = {.size = sizeof options};
    job_check(job, amplane_process_options(job->process, &options, &job->error));
    Subprocesses subprocesses = job_subprocesses(job);
    printf("back end      %s, %s precision\n", amplane_backend_name(options.backend),
           options.precision == AMPLANE_PRECISION_SINGLE ? "single" : "double");
    printf("threads       %d\n", options.threads);
    printf("subprocesses  %zu\n", subprocesses.count);
    FOR_EACH (subprocess, subprocesses)
        print_subprocess(&job->arena, subprocess);
}

static void print_particles(Job *job) {
    printf("%-10s %-12s %9s %5s %7s %8s %16s %16s\n", "particle", "antiparticle", "PDG", "spin",
           "colour", "charge", "mass", "width");
    for (size_t index = 0; index < amplane_model_particle_count(job->model); index++) {
        amplane_particle particle = {.size = sizeof particle};
        job_check(job, amplane_model_particle(job->model, index, &particle, &job->error));
        if (particle.pdg < 0 && strcmp(particle.name, particle.antiname) != 0)
            continue;
        int twice_spin = particle.spin - 1;
        const char *spin = twice_spin % 2 ? arena_format(&job->arena, "%d/2", twice_spin)
                                          : arena_format(&job->arena, "%d", twice_spin / 2);
        printf("%-10s %-12s %9d %5s %7d %8.4g %16.10g %16.10g\n", particle.name, particle.antiname,
               particle.pdg, spin, particle.colour, particle.charge, particle.mass, particle.width);
    }
}

static void print_parameters(Job *job) {
    static const char *const kinds[] = {"input", "derived", "fixed"};
    printf("\n%-24s %-8s %-20s %s\n", "parameter", "kind", "card entry", "value");
    for (size_t index = 0; index < amplane_model_parameter_count(job->model); index++) {
        amplane_parameter parameter = {.size = sizeof parameter};
        job_check(job, amplane_model_parameter(job->model, index, &parameter, &job->error));
        printf("%-24s %-8s %-20s %.15g", parameter.name, kinds[parameter.kind],
               parameter.entry ? parameter.entry : "-", parameter.real);
        if (parameter.imaginary != 0)
            printf("%+.15gi", parameter.imaginary);
        putchar('\n');
    }
}

static void write_card(Job *job, const char *path) {
    size_t length = amplane_model_write_card(job->model, NULL, 0);
    char *card = NEW(&job->arena, char, length + 1);
    amplane_model_write_card(job->model, card, length + 1);
    if (is_standard_output(path)) {
        fputs(card, stdout);
        return;
    }
    Output *file = job_create_output(job, path);
    output_write(file, card, length);
    output_commit(file);
}

void run_info(Job *job) {
    const Request *request = &job->request;
    bool has_process = request->operands.count > 0;
    if (request->operands.count > 1)
        fail(AMPLANE_ERROR_ARGUMENT, "info takes one process, in quotes");
    if (!has_process && !request->model && !request->card && !request->settings.count &&
        !request->write_card) {
        print_backends(job);
        if (request->backend != AMPLANE_BACKEND_AUTO)
            job_check(job, amplane_backend_check((amplane_backend)request->backend, &job->error));
        return;
    }

    job_load_model(job);
    if (request->write_card)
        write_card(job, request->write_card);
    if (has_process) {
        job_create_process(job, request->operands.items[0]);
        print_process(job);
    } else if (!request->write_card) {
        print_particles(job);
        print_parameters(job);
    }
}
