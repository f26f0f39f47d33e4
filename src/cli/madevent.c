/* amplane madevent: lets a directory that MadGraph wrote for CUDACPP run on Amplane. */
#include "bridge/channels.h"
#include "bridge/setup/files.h"
#include "bridge/setup/fortran.h"
#include "text/lines.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* MadEvent lists them in subproc.mg. */
static StringArray list_subprocesses(Arena *arena, const char *root) {
    const char *list = arena_format(arena, "%s/SubProcesses/subproc.mg", root);
    if (access(list, F_OK) != 0)
        fail(AMPLANE_ERROR_INPUT, "%s is not a MadEvent directory: %s: %s", root, list,
             strerror(errno));
    const StringArray names = lines_read(arena, list);
    StringArray paths = {0};
    FOR_EACH (line, names) {
        const char *name = *line + strspn(*line, " \t");
        if (*name && (*name != 'P' || strchr(name, '/')))
            fail_layout(list, "'%.60s' is not a P directory", name);
        if (*name)
            APPEND(arena, paths, arena_format(arena, "%s/SubProcesses/%s", root, name));
    }
    if (!paths.count)
        fail_layout(list, "it is empty");
    return paths;
}

/* Settings of MadGraph's under which its values are not Amplane's. */
static void check_characteristics(Arena *arena, const char *root) {
    static const char *const needs[][3] = {
        {"loop_induced", "False", "a loop-induced process"},
        {"complex_mass_scheme", "False", "the complex-mass scheme"},
        {"gauge", "unitary", "a gauge other than the unitary one"}};
    const char *path = arena_format(arena, "%s/SubProcesses/proc_characteristics", root);
    const StringArray lines = lines_read(arena, path);
    FOR_EACH (line, lines) {
        char key[32], value[32];
        if (sscanf(*line, " %31[^= \t] = %31s", key, value) != 2)
            continue;
        for (size_t index = 0; index < COUNT_OF(needs); index++)
            if (strcasecmp(key, needs[index][0]) == 0 && strcasecmp(value, needs[index][1]) != 0)
                fail(AMPLANE_ERROR_UNSUPPORTED, "%s: %s is not supported (%s = %s)", path,
                     needs[index][2], key, value);
    }
}

static void check_is_cudacpp(Arena *arena, const char *root) {
    if (access(arena_format(arena, "%s/SubProcesses/fbridge.inc", root), F_OK) != 0)
        fail_layout(root, "it has no SubProcesses/fbridge.inc, so MadGraph did not write it for "
                          "CUDACPP; use 'output madevent_simd' or 'output madevent_gpu'");
}

/* --- Trying each subprocess before anything is written --- */

typedef struct {
    const amplane_model *model;
    const MadeventSubprocess *subprocess;
    Binding binding;
} Trial;

static void bind_as_the_bridge_will(void *context) {
    Trial *trial = context;
    const Description *description = &trial->subprocess->description;
    const IntArray pdg = trial->subprocess->pdg;
    binding_copy_model(&trial->binding, trial->model);
    binding_plan(&trial->binding, description);
    const amplane_subprocess *planned = &trial->binding.flavours.items[0].subprocess;
    if (trial->binding.flavours.count != 1 ||
        memcmp(planned->pdg, pdg.items, pdg.count * sizeof *pdg.items) != 0)
        fail(AMPLANE_ERROR_UNSUPPORTED, "the legs of '%s' are not those in leshouche.inc",
             description->process);
    channels_create(&trial->binding, description);
}

static void try_subprocess(Job *job, const MadeventSubprocess *subprocess) {
    Trial trial = {.model = job->model, .subprocess = subprocess};
    const amplane_status status = attempt(bind_as_the_bridge_will, &trial, &job->error);
    binding_free(&trial.binding);
    if (status != AMPLANE_OK)
        rethrow_in(&job->error, "%s", subprocess->path);
}

static void prepare(Job *job, const char *root, StringArray paths) {
    Arena *arena = &job->arena;
    check_is_cudacpp(arena, root);
    check_characteristics(arena, root);
    MadeventSubprocess *subprocesses = NEW(arena, MadeventSubprocess, paths.count);
    for (size_t index = 0; index < paths.count; index++)
        subprocesses[index] = madevent_subprocess_read(arena, paths.items[index]);

    /* Without the card, which MadEvent may yet have to complete. */
    job->request.model = arena_format(arena, "%s/bin/internal/ufomodel", root);
    job_load_model(job);
    for (size_t index = 0; index < paths.count; index++)
        try_subprocess(job, &subprocesses[index]);

    madevent_add_files(job, root, subprocesses, paths.count);
    for (const MadeventSubprocess *next = subprocesses; next < subprocesses + paths.count; next++)
        printf("%s: %s\n", strrchr(next->path, '/') + 1, next->description.process);
}

void run_madevent(Job *job) {
    if (job->request.operands.count != 1 || !*job->request.operands.items[0])
        fail(AMPLANE_ERROR_ARGUMENT, "madevent takes one PROCESS_DIR");
    const char *root = job->request.operands.items[0];
    const StringArray paths = list_subprocesses(&job->arena, root);
    if (!job->request.undo)
        prepare(job, root, paths);
    else if (!madevent_remove_files(job, root, paths))
        print_warning(arena_format(&job->arena, "%s was not prepared for Amplane", root));
}
