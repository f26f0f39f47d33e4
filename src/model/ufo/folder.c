/* Finds a UFO folder and its restriction by name, and reads the files. */
#include "model/ufo/ufo.h"

#include "model/card.h"
#include "text/lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const file_names[UFO_FILE_COUNT] = {
    [UFO_ORDERS] = "coupling_orders.py", [UFO_FUNCTIONS] = "function_library.py",
    [UFO_PARAMETERS] = "parameters.py",  [UFO_PARTICLES] = "particles.py",
    [UFO_COUPLINGS] = "couplings.py",    [UFO_LORENTZ] = "lorentz.py",
    [UFO_VERTICES] = "vertices.py",
};

static bool exists(const char *path, mode_t type) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

/* A bare name is a folder here only if that is a model, so that others do not hide the path's. */
static const char *find_folder(Arena *arena, const char *name) {
    if (strchr(name, '/'))
        return exists(name, S_IFDIR) ? name : NULL;
    if (exists(arena_format(arena, "%s/%s", name, file_names[UFO_PARTICLES]), S_IFREG))
        return name;
    const char *variable = getenv("AMPLANE_MODEL_PATH");
    char *rest = variable ? text_copy(arena, variable, strlen(variable)) : NULL;
    for (const char *parent; (parent = strsep(&rest, ":"));) {
        const char *folder = arena_format(arena, "%s/%s", parent, name);
        if (*parent && exists(folder, S_IFDIR))
            return folder;
    }
    return exists(name, S_IFDIR) ? name : NULL;
}

static UfoText read_if_present(Arena *arena, const char *folder, const char *file, size_t limit) {
    const bool has_slash = folder[strlen(folder) - 1] == '/';
    const char *path = arena_format(arena, "%s%s%s", folder, has_slash ? "" : "/", file);
    return (UfoText){path, exists(path, S_IFREG) ? text_read(arena, path, limit) : NULL};
}

static UfoText read_card(Arena *arena, const char *folder, const char *kind, const char *name) {
    return read_if_present(arena, folder, arena_format(arena, "%s_%s.dat", kind, name),
                           MAX_CARD_BYTES);
}

/* `name` is null for the default restriction, which need not exist. */
static void apply_restriction(Arena *arena, Draft *draft, const char *folder, const char *name) {
    if (name && strcmp(name, "full") == 0)
        return;
    const UfoText restriction = read_card(arena, folder, "restrict", name ? name : "default");
    if (!restriction.text && name)
        fail(AMPLANE_ERROR_INPUT, "the model has no restriction '%s': there is no %s", name,
             restriction.path);
    if (!restriction.text)
        return;
    ufo_restrict(arena, draft, restriction);
    const UfoText defaults = read_card(arena, folder, "param", name ? name : "default");
    if (defaults.text)
        ufo_restrict(arena, draft, defaults);
}

/* MadGraph keeps the Goldstone bosons of a model whose __init__.py says `gauge = [1]`. */
static void warn_of_gauge(Arena *arena, Draft *draft, const char *folder) {
    const UfoText file = read_if_present(arena, folder, "__init__.py", MAX_UFO_FILE_BYTES);
    const char *line = file.text ? strstr(file.text, "\ngauge") : NULL;
    char end;
    if (line && sscanf(line, " gauge = [ 1 %c", &end) == 1 && end == ']')
        APPEND(arena, draft->warnings,
               arena_format(arena,
                            "%s asks for Feynman gauge, but Amplane uses unitary gauge: values can "
                            "differ from MadGraph's by the effect of widths",
                            file.path));
}

const Draft *ufo_draft(Arena *arena, const char *name) {
    const char *folder = *name ? find_folder(arena, name) : NULL, *restriction = NULL;
    const char *dash = strrchr(name, '-');
    if (!folder && dash && dash != name && !strchr(dash, '/')) {
        folder = find_folder(arena, text_copy(arena, name, (size_t)(dash - name)));
        restriction = dash + 1;
    }
    if (!folder)
        fail(AMPLANE_ERROR_INPUT,
             "unknown model '%s': it is not sm, a folder, or the name of one in AMPLANE_MODEL_PATH",
             name);

    UfoText files[UFO_FILE_COUNT];
    for (UfoFile file = 0; file < UFO_FILE_COUNT; file++) {
        files[file] = read_if_present(arena, folder, file_names[file], MAX_UFO_FILE_BYTES);
        if (!files[file].text && file != UFO_ORDERS && file != UFO_FUNCTIONS)
            fail(AMPLANE_ERROR_INPUT, "%s is not a UFO model: it has no %s", folder,
                 file_names[file]);
    }
    Draft *draft = ufo_parse(arena, name, files);
    apply_restriction(arena, draft, folder, restriction);
    warn_of_gauge(arena, draft, folder);
    return draft;
}
