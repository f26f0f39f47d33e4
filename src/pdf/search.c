#include "pdf/search.h"

#include "text/lines.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SETS_URL "https://lhapdfsets.web.cern.ch/current"

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

static StringArray split_at_colons(Arena *arena, const char *list) {
    StringArray parts = {0};
    for (size_t length; list && *(list += strspn(list, ":")); list += length) {
        length = strcspn(list, ":");
        APPEND(arena, parts, text_copy(arena, list, length));
    }
    return parts;
}

static const char *path_variable(void) {
    const char *list = getenv("LHAPDF_DATA_PATH");
    return list ? list : getenv("LHAPATH");
}

static bool excludes_defaults(void) {
    return path_variable() && ends_with(path_variable(), "::");
}

/* LHAPDF's variable, then the folder of each LHAPDF that is installed, then the usual prefixes. */
static StringArray search_path(Arena *arena) {
    StringArray folders = split_at_colons(arena, path_variable());
    if (excludes_defaults())
        return folders;
    StringArray programs = split_at_colons(arena, getenv("PATH"));
    FOR_EACH (bin, programs) {
        char path[PATH_MAX];
        if (realpath(arena_format(arena, "%s/lhapdf-config", *bin), path))
            APPEND(arena, folders,
                   arena_format(arena, "%s../share/LHAPDF", folder_of(arena, path)));
    }
    if (getenv("HOME"))
        APPEND(arena, folders, arena_format(arena, "%s/.local/share/LHAPDF", getenv("HOME")));
    APPEND(arena, folders, "/usr/local/share/LHAPDF");
    APPEND(arena, folders, "/usr/share/LHAPDF");
    return folders;
}

static const char *find_file(Arena *arena, StringArray folders, const char *name) {
    FOR_EACH (folder, folders) {
        const char *path = arena_format(arena, "%s/%s", *folder, name);
        if (exists(path))
            return path;
    }
    return NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* What the folders hold, each in alphabetical order. */
static StringArray all_names(Arena *arena, StringArray folders) {
    StringArray names = {0};
    FOR_EACH (folder, folders) {
        DIR *listing = opendir(*folder);
        if (!listing)
            continue;
        size_t first = names.count;
        for (const struct dirent *entry; (entry = readdir(listing));)
            APPEND(arena, names, arena_format(arena, "%s", entry->d_name));
        closedir(listing);
        if (names.count > first)
            qsort((void *)(names.items + first), names.count - first, sizeof *names.items,
                  compare_names);
    }
    return names;
}

/* Whether a name can stand in a path and in a shell's command as it is. */
static bool is_plain(const char *name) {
    const char *plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+-.";
    return *name && *name != '.' && !name[strspn(name, plain)];
}

/* `name` is as a shell is to read it. */
NO_RETURN static void fail_missing(Arena *arena, const char *what, const char *name) {
    const char *folder = "~/.local/share/LHAPDF";
    StringArray own = split_at_colons(arena, path_variable());
    if (excludes_defaults() && own.count > 0)
        folder = getenv("LHAPDF_DATA_PATH") ? "\"${LHAPDF_DATA_PATH%%:*}\"" : "\"${LHAPATH%%:*}\"";
    fail(AMPLANE_ERROR_INPUT,
         "%s is not installed. Add its folder to LHAPDF_DATA_PATH, or install it with: "
         "mkdir -p %s && curl -fsSL " SETS_URL "/%s.tar.gz | tar -xzC %s",
         what, folder, name, folder);
}

/* The paths of missing files are null. */
static PdfFiles files_of(Arena *arena, StringArray folders, const char *name, int32_t member) {
    PdfFiles files = {.name = name, .member = member};
    files.info = find_file(arena, folders, arena_format(arena, "%s/%s.info", name, name));
    files.grid =
        find_file(arena, folders, arena_format(arena, "%s/%s_%04d.dat", name, name, member));
    files.defaults = find_file(arena, folders, "lhapdf.conf");
    return files;
}

static int32_t member_count(Arena *arena, const char *path) {
    Info info = {.arena = arena, .name = path};
    info_read(&info, path);
    return info_integer(&info, "NumMembers", INT32_MAX, 0, INT32_MAX);
}

/* `context` begins each message. */
static PdfFiles find(Arena *arena, const char *name, int32_t member, const char *context) {
    if (!is_plain(name))
        fail(AMPLANE_ERROR_INPUT, "'%.80s' is not the name of a PDF set", name);
    StringArray folders = search_path(arena);
    PdfFiles files = files_of(arena, folders, name, member);
    if (!files.info) {
        StringArray names = all_names(arena, folders);
        FOR_EACH (other, names)
            if (!files.info && is_word(*other, name))
                files = files_of(arena, folders, *other, member);
    }
    if (!files.info)
        fail_missing(arena, arena_format(arena, "%sthe PDF set %s", context, name), name);
    if (!files.grid) {
        int32_t count = member_count(arena, files.info);
        if (member >= count)
            fail(AMPLANE_ERROR_INPUT, "%sthe PDF set %s has no member %d: its last is %d", context,
                 files.name, member, count - 1);
        fail_missing(
            arena,
            arena_format(arena, "%smember %d of the PDF set %s", context, member, files.name),
            files.name);
    }
    return files;
}

PdfFiles pdf_find_by_name(Arena *arena, const char *name, int32_t member) {
    return find(arena, name, member, "");
}

typedef struct {
    const char *name;
    int32_t first_id;
} Indexed;

/* The line of pdfsets.index with the largest number that is not above `id`. */
static Indexed look_up(Arena *arena, const char *path, int32_t id) {
    Indexed best = {0};
    StringArray lines = lines_read(arena, path);
    FOR_EACH (line, lines) {
        char *rest;
        long first_id = strtol(*line, &rest, 10);
        if (first_id > best.first_id && first_id <= id && id - first_id < PDF_MOST_MEMBERS) {
            StringArray words = split_words(arena, rest);
            if (words.count > 0 && is_plain(words.items[0]))
                best = (Indexed){words.items[0], (int32_t)first_id};
        }
    }
    return best;
}

typedef struct {
    Arena scratch;
    const char *path;
    int32_t first_id, count;
} SetNumbers;

static void read_numbering(void *context) {
    SetNumbers *numbering = context;
    Info info = {.arena = &numbering->scratch, .name = numbering->path};
    info_read(&info, numbering->path);
    numbering->first_id = info_integer(&info, "SetIndex", 0, 1, INT32_MAX);
    numbering->count = info_integer(&info, "NumMembers", 1, 1, INT32_MAX);
}

/* The installed set whose own numbers include `id`. A broken set does not hide the others. */
static Indexed scan(Arena *arena, StringArray folders, int32_t id) {
    StringArray names = all_names(arena, folders);
    Indexed best = {0};
    FOR_EACH (name, names) {
        SetNumbers set = {
            .path = find_file(arena, folders, arena_format(arena, "%s/%s.info", *name, *name))};
        if (set.path && attempt(read_numbering, &set, NULL) == AMPLANE_OK &&
            set.first_id > best.first_id && set.first_id <= id && id - set.first_id < set.count)
            best = (Indexed){*name, set.first_id};
        arena_clear(&set.scratch);
    }
    return best;
}

PdfFiles pdf_find_by_id(Arena *arena, int32_t id) {
    if (id <= 0)
        fail(AMPLANE_ERROR_INPUT, "lhaid = %d is not the number of a PDF set", id);
    StringArray folders = search_path(arena);
    const char *index = find_file(arena, folders, "pdfsets.index");
    Indexed set = index ? look_up(arena, index, id) : (Indexed){0};
    /* The index may be older than the set. */
    if (!set.name || !files_of(arena, folders, set.name, id - set.first_id).grid) {
        Indexed installed = scan(arena, folders, id);
        set = installed.name ? installed : set;
    }
    if (!set.name)
        fail_missing(arena, arena_format(arena, "the PDF set with lhaid %d", id),
                     arena_format(arena,
                                  "$(curl -fsSL " SETS_URL
                                  "/pdfsets.index | awk '$1<=%d{n=$2}END{print n}')",
                                  id));
    return find(arena, set.name, id - set.first_id, arena_format(arena, "lhaid = %d: ", id));
}

Info pdf_info(Arena *arena, const PdfFiles *files) {
    Info info = {.arena = arena, .name = files->info};
    if (files->defaults)
        info_read(&info, files->defaults);
    info_read(&info, files->info);
    return info;
}
