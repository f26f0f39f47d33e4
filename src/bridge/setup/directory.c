#include "bridge/setup/directory.h"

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

/* Refuses the settings of MadGraph's under which its values are not Amplane's. */
static amplane_width_scheme read_characteristics(Arena *arena, const char *root) {
    static const char *const needs[][3] = {
        {"loop_induced", "False", "a loop-induced process"},
        {"gauge", "unitary", "a gauge other than the unitary one"}};
    const char *path = arena_format(arena, "%s/SubProcesses/proc_characteristics", root);
    const StringArray lines = lines_read(arena, path);
    amplane_width_scheme scheme = AMPLANE_WIDTHS_FIXED;
    FOR_EACH (line, lines) {
        char key[32], value[32];
        if (sscanf(*line, " %31[^= \t] = %31s", key, value) != 2)
            continue;
        if (is_word(key, "complex_mass_scheme") && is_word(value, "True"))
            scheme = AMPLANE_WIDTHS_COMPLEX_MASS;
        for (size_t index = 0; index < COUNT_OF(needs); index++)
            if (strcasecmp(key, needs[index][0]) == 0 && strcasecmp(value, needs[index][1]) != 0)
                fail(AMPLANE_ERROR_UNSUPPORTED, "%s: %s is not supported (%s = %s)", path,
                     needs[index][2], key, value);
    }
    if (access(arena_format(arena, "%s/Source/RUNNING", root), F_OK) == 0)
        fail(AMPLANE_ERROR_UNSUPPORTED,
             "%s/Source/RUNNING: couplings that run with a scale of their own are not supported",
             root);
    return scheme;
}

static void check_is_cudacpp(Arena *arena, const char *root) {
    if (access(arena_format(arena, "%s/SubProcesses/fbridge.inc", root), F_OK) != 0)
        fail_layout(root, "it has no SubProcesses/fbridge.inc, so MadGraph did not write it for "
                          "CUDACPP; use 'output madevent_simd' or 'output madevent_gpu'");
}

/* MadGraph copies the restriction in use over the model's default one. With NAME-full there is none
 * to copy, and only the process card tells. */
static const char *restriction_suffix(Arena *arena, const char *root) {
    const char *path = arena_format(arena, "%s/Cards/proc_card_mg5.dat", root), *suffix = "";
    const StringArray lines = access(path, F_OK) == 0 ? lines_read(arena, path) : (StringArray){0};
    Text command = {0};
    FOR_EACH (line, lines) {
        text_format(arena, &command, "%s", *line);
        if (ends_with(*line, "\\")) { /* MadGraph breaks long lines anywhere */
            command.count--;
            continue;
        }
        const StringArray words = split_words(arena, command.items);
        command.count = 0;
        if (words.count >= 3 && is_word(words.items[0], "import") &&
            is_word(words.items[1], "model"))
            suffix = ends_with(words.items[2], "-full") ? "-full" : "";
    }
    return suffix;
}

/* --- Trying each subprocess before anything is written --- */

typedef struct {
    Arena *arena;
    MadeventDirectory *directory;
    Description model;
    BoundProcess defaults, bound;
    const char *place; /* the P directory being tried */
} SetupTrial;

static void bind_as_the_bridge_will(BoundProcess *bound, const MadeventSubprocess *subprocess) {
    const Description *description = &subprocess->description;
    const IntArray pdg = subprocess->pdg;
    bound_plan(bound, description);
    const amplane_subprocess *planned = &bound->flavours.items[0].subprocess;
    if (bound->flavours.count != 1 || (size_t)planned->legs != pdg.count ||
        memcmp(planned->pdg, pdg.items, pdg.count * sizeof *pdg.items) != 0)
        fail(AMPLANE_ERROR_UNSUPPORTED, "the legs of '%s' are not those in leshouche.inc",
             description->process);
    channels_create(bound, description, AMPLANE_BACKEND_AUTO);
}

/* Without the card, which MadEvent may yet have to complete. */
static void try_subprocesses(void *context) {
    SetupTrial *trial = context;
    bound_load_model(&trial->defaults, &trial->model);
    const char *text;
    for (size_t index = 0; (text = amplane_model_warning(trial->defaults.model, index)); index++)
        APPEND(trial->arena, trial->directory->warnings, arena_format(trial->arena, "%s", text));

    FOR_EACH (subprocess, trial->directory->subprocesses) {
        trial->place = subprocess->path;
        bound_copy_model(&trial->bound, trial->defaults.model);
        bind_as_the_bridge_will(&trial->bound, subprocess);
        bound_free(&trial->bound);
    }
}

MadeventDirectory madevent_prepare(Arena *arena, const char *root) {
    const StringArray paths = list_subprocesses(arena, root);
    check_is_cudacpp(arena, root);
    const amplane_width_scheme scheme = read_characteristics(arena, root);
    const char *model =
        arena_format(arena, "bin/internal/ufomodel%s", restriction_suffix(arena, root));
    MadeventDirectory directory = {0};
    FOR_EACH (path, paths) {
        MadeventSubprocess subprocess = madevent_subprocess_read(arena, *path);
        subprocess.description.model = arena_format(arena, "../../%s", model);
        subprocess.description.scheme = scheme;
        if (scheme == AMPLANE_WIDTHS_COMPLEX_MASS)
            subprocess.description.tchannel_widths = AMPLANE_TCHANNEL_WIDTHS_KEEP;
        APPEND(arena, directory.subprocesses, subprocess);
    }

    SetupTrial trial = {.arena = arena,
                        .directory = &directory,
                        .model.model = arena_format(arena, "%s/%s", root, model),
                        .model.scheme = scheme,
                        .place = root};
    amplane_error error;
    const amplane_status status = attempt(try_subprocesses, &trial, &error);
    bound_free(&trial.bound);
    bound_free(&trial.defaults);
    if (status != AMPLANE_OK) {
        error.remedy = AMPLANE_REMEDY_NONE; /* the directory leaves the user no choice */
        rethrow_in(&error, "%s", trial.place);
    }

    madevent_add_files(arena, root, directory.subprocesses);
    return directory;
}

bool madevent_undo(Arena *arena, const char *root) {
    return madevent_remove_files(arena, root, list_subprocesses(arena, root));
}
