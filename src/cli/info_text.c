#include "cli/info.h"

#include <string.h>

static void print_model_listing(const ListedModel *model) {
    enum { INDENT = 5, WIDTH = 80 };
    printf("  %s (%s)", model->name, model->folder ? model->folder : "built in");
    size_t column = WIDTH;
    FOR_EACH (restriction, model->restrictions) {
        if (column + 1 + strlen(*restriction) > WIDTH) {
            printf("\n%*s", INDENT, "");
            column = INDENT;
        }
        printf(" %s", *restriction);
        column += 1 + strlen(*restriction);
    }
    putchar('\n');
}

static void print_installation(Arena *arena, const InstallationInfo *info) {
    (void)arena;
    printf("amplane %s\n\nback ends:\n", amplane_version());
    FOR_EACH (backend, info->backends) {
        if (backend->is_built && backend->obstacle)
            printf("  %-8s built, cannot run: %s\n", backend->name, backend->obstacle);
        else
            printf("  %-8s %s\n", backend->name, backend->is_built ? "built, usable" : "not built");
    }
    puts("\nmodels and their restrictions (AMPLANE_MODEL_PATH names folders with more):");
    FOR_EACH (model, info->models)
        print_model_listing(model);
}

static void print_parameters(ParameterList parameters) {
    printf("%-24s %-8s %-20s %s\n", "parameter", "kind", "card entry", "value");
    FOR_EACH (parameter, parameters) {
        printf("%-24s %-8s %-20s %.15g", parameter->name, parameter_kind(parameter),
               parameter->entry ? parameter->entry : "-", parameter->real);
        if (parameter->imaginary != 0)
            printf("%+.15gi", parameter->imaginary);
        putchar('\n');
    }
}

static void print_model(Arena *arena, const ModelInfo *info) {
    printf("%-10s %-12s %9s %5s %7s %8s %16s %16s\n", "particle", "antiparticle", "PDG", "spin",
           "colour", "charge", "mass", "width");
    FOR_EACH (particle, info->particles) {
        int twice_spin = particle->spin - 1;
        const char *spin = twice_spin % 2 ? arena_format(arena, "%d/2", twice_spin)
                                          : arena_format(arena, "%d", twice_spin / 2);
        printf("%-10s %-12s %9d %5s %7d %8.4g %16.10g %16.10g\n", particle->name,
               particle->antiname, particle->pdg, spin, particle->colour, particle->charge,
               particle->mass, particle->width);
    }
    putchar('\n');
    print_parameters(info->parameters);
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
    printf("\n  orders        %s\n", subprocess->orders);
    printf("  helicities    %d, of which %d contribute\n", subprocess->helicity_count,
           contributing_helicities(subprocess));
    printf("  colour flows  %d\n", subprocess->flow_count);
    printf("  operations    %.0f an event\n", subprocess->operations);
    printf("  memory        %s of scratch an event, %s of program (plan %d)\n",
           in_bytes(arena, subprocess->scratch_bytes), in_bytes(arena, subprocess->program_bytes),
           subprocess->plan);
}

static void print_process(Arena *arena, const ProcessInfo *info) {
    printf("back end      %s, %s precision\n", amplane_backend_name(info->options.backend),
           precision_name(info->options.precision));
    printf("threads       %d\n", info->options.threads);
    printf("subprocesses  %zu\n", info->subprocesses.count);
    FOR_EACH (subprocess, info->subprocesses)
        print_subprocess(arena, subprocess);
    printf("\nThe values can depend on %zu input%s.\n", info->inputs.count,
           info->inputs.count == 1 ? "" : "s");
    if (info->inputs.count > 0)
        print_parameters(info->inputs);
}

const InfoPrinter info_as_text = {print_installation, print_model, print_process};
