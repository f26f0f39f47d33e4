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
    [UFO_CONFIGURATION] = {"configuration.py", false},
    [UFO_ORDERS] = {"coupling_orders.py", false},
    [UFO_FUNCTIONS] = {"function_library.py", false},
    [UFO_PARAMETERS] = {"parameters.py", true},
    [UFO_FORM_FACTORS] = {"form_factors.py", false},
    [UFO_PROPAGATORS] = {"propagators.py", false},
    [UFO_PARTICLES] = {"particles.py", true},
    [UFO_COUPLINGS] = {"couplings.py", true},
    [UFO_LORENTZ] = {"lorentz.py", true},
    [UFO_VERTICES] = {"vertices.py", true},
    [UFO_RUNNING] = {"running.py", false},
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

/* Where files come from, and those that have been read. */
typedef struct {
    const amplane_model_source *held; /* null for the disk */
    StringArray paths, texts;
} Shelf;

static UfoText read_if_present(Arena *arena, Shelf *shelf, const char *path, size_t limit) {
    const amplane_model_source *held = shelf->held;
    const char *text = !held && is_file(path) ? text_read(arena, path, limit) : NULL;
    for (size_t index = 0; held && !text && index < held->file_count; index++)
        if (strcmp(base_name(arena, held->file_names[index]), base_name(arena, path)) == 0)
            text = text_normalise(arena, held->file_texts[index]);
    if (text) {
        APPEND(arena, shelf->paths, path);
        APPEND(arena, shelf->texts, text);
    }
    return (UfoText){path, text};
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

/* Unitary gauge would count it twice. */
static void refuse_unmarked_goldstone(const Draft *draft) {
    FOR_EACH (scalar, draft->particles)
        FOR_EACH (vector, draft->particles)
            if (scalar->spin == 1 && vector->spin == 3 && scalar->mass && vector->mass &&
                strcmp(scalar->mass, vector->mass) == 0)
                fail_at(scalar->place, AMPLANE_ERROR_UNSUPPORTED,
                        "the model is in Feynman gauge, and %s has the mass of %s: mark it with "
                        "goldstone = True, so that unitary gauge can leave it out",
                        scalar->name, vector->name);
}

/* MadGraph takes Feynman gauge where a model has no other, or has loops other than QCD's. */
static void check_gauge(Arena *arena, Draft *draft, const char *folder, const char *init) {
    bool is_feynman = !allows_gauge(init, '0');
    FOR_EACH (order, draft->orders)
        is_feynman |= order->has_loops && strcmp(order->name, "QCD") != 0;
    if (!is_feynman || !allows_gauge(init, '1'))
        return;
    if (draft->particles.count <= MAX_PARTICLES)
        refuse_unmarked_goldstone(draft);
    APPEND(arena, draft->warnings,
           arena_format(arena,
                        "MadGraph takes Feynman gauge for %s, and Amplane unitary gauge: values "
                        "can differ by the effect of widths",
                        folder));
}

Draft *ufo_read(Arena *arena, const char *folder, const amplane_model_source *held) {
    UfoText texts[UFO_FILE_COUNT];
    Shelf shelf = {.held = held};
    for (UfoFile file = 0; file < UFO_FILE_COUNT; file++) {
        texts[file] = read_if_present(arena, &shelf, path_of(arena, folder, files[file].name),
                                      MAX_FILE_BYTES);
        if (!texts[file].text && files[file].is_required)
            fail(AMPLANE_ERROR_INPUT, "%s is not a UFO model: it has no %s", folder,
                 files[file].name);
    }
    const char *init =
        read_if_present(arena, &shelf, path_of(arena, folder, "__init__.py"), MAX_FILE_BYTES).text;
    if (init && !strstr(init, "running")) /* then it is no part of the model */
        texts[UFO_RUNNING].text = NULL;
    Draft *draft = ufo_parse(arena, texts);
    draft->files = shelf.paths;
    draft->texts = shelf.texts;
    check_gauge(arena, draft, folder, init ? arena_format(arena, "\n%s", init) : NULL);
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

void ufo_apply_restriction(Arena *arena, Draft *draft, const char *folder,
                           const amplane_model_source *held, const char *name) {
    static const char *const kinds[] = {
        [UFO_RESTRICT] = "restrict", [UFO_PARAM] = "param", [UFO_PARAMCARD] = "paramcard"};
    Shelf shelf = {held, draft->files, draft->texts};
    for (UfoCard kind = 0; kind < COUNT_OF(kinds); kind++) {
        const UfoText card = read_if_present(
            arena, &shelf, card_path(arena, folder, kinds[kind], name), MAX_CARD_BYTES);
        if (card.text)
            ufo_take_card(arena, draft, card, kind);
    }
    draft->files = shelf.paths;
    draft->texts = shelf.texts;
}
