#include "model/ufo/folder.h"

#include "model/card.h"
#include "model/ufo/ufo.h"
#include "text/lines.h"

#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_BYTES = 32 << 20 };

static const struct {
    const char *name;
    bool is_required;
} files[UFO_FILE_COUNT] = {
    [UFO_ORDERS] = {"coupling_orders.py", false}, [UFO_FUNCTIONS] = {"function_library.py", false},
    [UFO_PARAMETERS] = {"parameters.py", true},   [UFO_PARTICLES] = {"particles.py", true},
    [UFO_COUPLINGS] = {"couplings.py", true},     [UFO_LORENTZ] = {"lorentz.py", true},
    [UFO_VERTICES] = {"vertices.py", true},
};

static const char *path_of(Arena *arena, const char *folder, const char *file) {
    return arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", file);
}

static const char *card_path(Arena *arena, const char *folder, const char *kind, const char *name) {
    return path_of(arena, folder, arena_format(arena, "%s_%s.dat", kind, name));
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static UfoText read_if_present(Arena *arena, const char *path, size_t limit) {
    return (UfoText){path, is_file(path) ? text_read(arena, path, limit) : NULL};
}

bool ufo_is_model(Arena *arena, const char *folder) {
    return is_file(path_of(arena, folder, files[UFO_PARTICLES].name));
}

/* Whether `gauge` in __init__.py has this number: 0 for unitary gauge, 1 for Feynman's. */
static bool allows_gauge(const char *init, char number) {
    const char *line = init ? strstr(init, "\ngauge") : NULL;
    const char *value = line ? skip_blanks(line + strlen("\ngauge")) : "";
    return *value != '=' || memchr(value, number, strcspn(value, "#\n"));
}

/* MadGraph takes Feynman gauge where a model has no other, or has loops other than QCD's. */
static void warn_of_gauge(Arena *arena, Draft *draft, const char *folder, const char *init) {
    bool is_feynman = !allows_gauge(init, '0');
    FOR_EACH (order, draft->orders)
        is_feynman |= order->has_loops && strcmp(order->name, "QCD") != 0;
    if (is_feynman && allows_gauge(init, '1'))
        APPEND(arena, draft->warnings,
               arena_format(arena,
                            "MadGraph takes Feynman gauge for %s, and Amplane unitary gauge: "
                            "values can differ by the effect of widths",
                            folder));
}

Draft *ufo_read(Arena *arena, const char *folder) {
    UfoText texts[UFO_FILE_COUNT];
    for (UfoFile file = 0; file < UFO_FILE_COUNT; file++) {
        texts[file] =
            read_if_present(arena, path_of(arena, folder, files[file].name), MAX_FILE_BYTES);
        if (!texts[file].text && files[file].is_required)
            fail(AMPLANE_ERROR_INPUT, "%s is not a UFO model: it has no %s", folder,
                 files[file].name);
    }
    const char *init_path = path_of(arena, folder, "__init__.py");
    const char *init = read_if_present(arena, init_path, MAX_FILE_BYTES).text;
    Draft *draft = ufo_parse(arena, texts);
    for (UfoFile file = 0; file < UFO_FILE_COUNT; file++)
        if (texts[file].text)
            APPEND(arena, draft->files, texts[file].path);
    if (init)
        APPEND(arena, draft->files, init_path);
    warn_of_gauge(arena, draft, folder, init ? arena_format(arena, "\n%s", init) : NULL);
    return draft;
}

const char *ufo_restriction_in(Arena *arena, const char *file) {
    const size_t start = strlen("restrict_");
    const char *dot = strrchr(file, '.');
    return strncmp(file, "restrict_", start) == 0 && dot && strcmp(dot, ".dat") == 0
               ? text_copy(arena, file + start, (size_t)(dot - file) - start)
               : NULL;
}

bool ufo_has_restriction(Arena *arena, const char *folder, const char *name) {
    return is_file(card_path(arena, folder, "restrict", name));
}

void ufo_apply_restriction(Arena *arena, Draft *draft, const char *folder, const char *name) {
    static const char *const kinds[] = {
        [UFO_RESTRICT] = "restrict", [UFO_PARAM] = "param", [UFO_PARAMCARD] = "paramcard"};
    for (UfoCard kind = 0; kind < COUNT_OF(kinds); kind++) {
        const UfoText card =
            read_if_present(arena, card_path(arena, folder, kinds[kind], name), MAX_CARD_BYTES);
        if (!card.text)
            continue;
        APPEND(arena, draft->files, card.path);
        ufo_take_card(arena, draft, card, kind);
    }
}
