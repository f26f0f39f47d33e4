#include "model/catalogue.h"

#include "model/standard_model.h"
#include "model/ufo/folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static StringArray search_path(Arena *arena) {
    const char *variable = getenv("AMPLANE_MODEL_PATH");
    char *rest = variable ? text_copy(arena, variable, strlen(variable)) : NULL;
    StringArray parents = {0};
    for (const char *parent; (parent = strsep(&rest, ":"));)
        if (*parent)
            APPEND(arena, parents, parent);
    return parents;
}

static void add_if_folder(Arena *arena, StringArray *folders, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        APPEND(arena, *folders, path);
}

/* Those that `name` can mean, the best first. One in the working directory hides the search path's
 * only if it is a model. */
static StringArray find_folders(Arena *arena, const char *name) {
    StringArray folders = {0};
    if (!*name)
        return folders;
    const bool is_here = strchr(name, '/') || ufo_is_model(arena, name);
    if (is_here)
        add_if_folder(arena, &folders, name);
    const StringArray parents = strchr(name, '/') ? (StringArray){0} : search_path(arena);
    FOR_EACH (parent, parents)
        add_if_folder(arena, &folders, arena_format(arena, "%s/%s", *parent, name));
    if (!is_here)
        add_if_folder(arena, &folders, name);
    return folders;
}

/* What a name without its restriction stands for. */
typedef struct {
    const char *ufo;      /* the folder to read, or null */
    const char *built_in; /* what serves if that is null or lacks the restriction, or null */
    StringArray folders;  /* where restrictions are looked for */
} Whereabouts;

static Whereabouts locate(Arena *arena, const char *name) {
    Whereabouts found = {.folders = find_folders(arena, name)};
    const char *first = found.folders.count ? found.folders.items[0] : NULL;
    const char *last_part = base_name(arena, name);
    const bool is_path = strchr(name, '/');
    const bool is_ufo = first && strcmp(name, "sm") != 0 && ufo_is_model(arena, first);
    if (is_standard_model(last_part) && (!is_path || (first && !is_ufo)))
        found.built_in = last_part;
    else
        found.folders.count = first != NULL;
    found.ufo = is_ufo || !found.built_in ? first : NULL;
    return found;
}

typedef struct {
    Arena *arena;
    DIR *directory;
    StringArray *names;
} Browsing;

static void read_names(void *context) {
    Browsing *browsing = context;
    for (const struct dirent *entry; (entry = readdir(browsing->directory));)
        APPEND(browsing->arena, *browsing->names,
               text_copy(browsing->arena, entry->d_name, strlen(entry->d_name)));
}

/* Adds those of a folder's files, if it can be read. */
static void add_names(Arena *arena, StringArray *names, const char *folder) {
    Browsing browsing = {arena, opendir(folder), names};
    if (!browsing.directory)
        return;
    amplane_error error;
    const amplane_status status = attempt(read_names, &browsing, &error);
    closedir(browsing.directory);
    if (status)
        rethrow(&error);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static StringArray sorted_once(StringArray names) {
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_strings);
    size_t kept = 0;
    FOR_EACH (name, names)
        if (!kept || strcmp(*name, names.items[kept - 1]) != 0)
            names.items[kept++] = *name;
    names.count = kept;
    return names;
}

static StringArray restrictions_of(Arena *arena, Whereabouts model) {
    StringArray files = {0};
    StringArray names = model.built_in ? standard_model_restrictions(arena) : (StringArray){0};
    APPEND(arena, names, "full");
    FOR_EACH (folder, model.folders)
        add_names(arena, &files, *folder);
    FOR_EACH (file, files) {
        const char *name = ufo_restriction_in(arena, *file);
        if (name && !strchr(name, '-'))
            APPEND(arena, names, name);
    }
    return sorted_once(names);
}

static _Noreturn void refuse_restriction(Arena *arena, const char *name, const char *restriction,
                                         Whereabouts model) {
    const StringArray names = restrictions_of(arena, model);
    Text known = {0};
    FOR_EACH (other, names)
        text_format(arena, &known, "%s%s", known.count ? ", " : "", *other);
    fail(AMPLANE_ERROR_INPUT,
         "the model %s has no restriction '%s': there is no %s/restrict_%s.dat%s; it has %s", name,
         restriction, model.ufo ? model.ufo : name, restriction,
         model.ufo || strchr(name, '/') ? "" : " in AMPLANE_MODEL_PATH", known.items);
}

/* `restriction` is null if the name has none. */
static Draft *read_model(Arena *arena, const char *name, const char *restriction) {
    const Whereabouts model = locate(arena, name);
    const char *wanted = restriction ? restriction : "default", *holder = NULL;
    const bool is_full = strcmp(wanted, "full") == 0;
    FOR_EACH (folder, model.folders)
        if (!holder && !is_full && (restriction || *folder == model.ufo) &&
            ufo_has_restriction(arena, *folder, wanted))
            holder = *folder;

    Draft *draft = NULL;
    if (model.ufo && (holder || is_full || !restriction))
        draft = ufo_read(arena, model.ufo, NULL);
    else if (model.built_in)
        draft = standard_model_draft(arena, model.built_in, holder ? "full" : wanted);
    if (!draft)
        refuse_restriction(arena, name, wanted, model);
    if (holder)
        ufo_apply_restriction(arena, draft, holder, NULL, wanted);
    return draft;
}

static bool is_known(Arena *arena, const char *name) {
    const Whereabouts model = locate(arena, name);
    return model.ufo || model.built_in;
}

Draft *catalogue_draft(Arena *arena, const char *name) {
    const char *dash = strrchr(name, '-'), *base = name, *whole = locate(arena, name).ufo;
    if (dash && !strchr(dash, '/')) {
        const char *before = text_copy(arena, name, (size_t)(dash - name));
        if (strcmp(before, "sm") == 0 ||
            (!(whole && ufo_is_model(arena, whole)) && is_known(arena, before)))
            base = before;
    }
    if (!is_known(arena, base))
        fail(AMPLANE_ERROR_INPUT,
             "unknown model '%s': it is not sm, a folder, or the name of one in AMPLANE_MODEL_PATH",
             name);
    Draft *draft = read_model(arena, base, base == name ? NULL : dash + 1);
    draft->name = name;
    return draft;
}

/* For a name such as "sm-ckm"; null if there is none. */
static Draft *built_in_draft(Arena *arena, const char *name, bool is_full) {
    char *base = base_name(arena, name), *dash = strrchr(base, '-');
    if (dash)
        *dash = '\0';
    const char *restriction = is_full ? "full" : dash ? dash + 1 : "default";
    return is_standard_model(base) ? standard_model_draft(arena, base, restriction) : NULL;
}

Draft *catalogue_draft_of(Arena *arena, const amplane_model_source *source) {
    const char *restriction = NULL;
    bool is_ufo = false;
    for (size_t index = 0; index < source->file_count; index++) {
        const char *file = base_name(arena, source->file_names[index]);
        restriction = restriction ? restriction : ufo_restriction_in(arena, file);
        is_ufo |= ends_with(file, ".py");
    }
    Draft *draft = is_ufo ? ufo_read(arena, source->name, source)
                          : built_in_draft(arena, source->name, restriction);
    if (!draft)
        fail(AMPLANE_ERROR_INPUT, "the model '%s' is not built in, and has no files", source->name);
    if (restriction)
        ufo_apply_restriction(arena, draft, source->name, source, restriction);
    draft->name = source->name;
    return draft;
}

Listings catalogue_list(Arena *arena) {
    StringArray names = {0};
    APPEND(arena, names, "sm");
    APPEND(arena, names, "loop_sm");
    add_names(arena, &names, ".");
    const StringArray parents = search_path(arena);
    FOR_EACH (parent, parents)
        add_names(arena, &names, *parent);
    names = sorted_once(names);

    Listings listings = {0};
    FOR_EACH (name, names) {
        const Whereabouts model = locate(arena, *name);
        if (**name == '.' || !(model.ufo ? ufo_is_model(arena, model.ufo) : model.built_in != NULL))
            continue;
        const StringArray restrictions = restrictions_of(arena, model);
        APPEND(arena, listings,
               (amplane_model_listing){sizeof(amplane_model_listing), *name, model.ufo,
                                       restrictions.items, restrictions.count});
    }
    return listings;
}
