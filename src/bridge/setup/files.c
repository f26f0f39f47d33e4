#include "bridge/setup/files.h"

#include "text/lines.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIBRARY_FOLDER "lib/amplane"
#define MODEL_FOLDER "../../bin/internal/ufomodel"
#define PROGRAM "madevent_amplane"
#define MAKEFILE "GNUmakefile"
#define MAKEFILE_MARK "# Written by 'amplane madevent'; 'amplane madevent --undo' removes it."

/* GNU make prefers this name to MadGraph's `makefile`. MadEvent asks it for the goal
 * madevent_BACKEND_link, with the run card's cudacpp_backend. */
/* clang-format off */
static const char makefile_rules[] =
    "include makefile\n"
    "\n"
    "AMPLANE_FOLDER = ../../" LIBRARY_FOLDER "\n"
    "AMPLANE_OBJECTS = $(PROCESS) $(DSIG_cudacpp) auto_dsig.o $(MATRIX)\n"
    "AMPLANE_GOALS = $(patsubst %,madevent_%_link,"
        "cpp cppauto cppnone cppsse4 cppavx2 cpp512y cpp512z cuda)\n"
    ".PHONY: $(AMPLANE_GOALS) clean_amplane\n"
    ".DEFAULT_GOAL := madevent_cpp_link\n"
    "\n"
    PROGRAM ": $(AMPLANE_OBJECTS) $(LIBS) $(AMPLANE_FOLDER)/$(AMPLANE_BRIDGE)\n"
    "\t$(FC) -o $@ $(AMPLANE_OBJECTS) $(LINKLIBS) $(BIASDEPENDENCIES) $(OMPFLAGS) \\\n"
    "\t  $(AMPLANE_FOLDER)/$(AMPLANE_BRIDGE) -Wl,-rpath,'$$ORIGIN/$(AMPLANE_FOLDER)' $(LDFLAGS)\n"
    "\n"
    "$(AMPLANE_GOALS): " PROGRAM "\n"
    "\tsed -i 's/^backend .*/backend $(if $(findstring cuda,$@),cuda,auto)/' "
        MADEVENT_DESCRIPTION "\n"
    "\tln -sf " PROGRAM " $(PROG)\n"
    "\n"
    "clean: clean_amplane\n"
    "clean_amplane:\n"
    "\t$(RM) " PROGRAM "\n";
/* clang-format on */

static const char *join(Job *job, const char *folder, const char *name) {
    return arena_format(&job->arena, "%s/%s", folder, name);
}

static _Noreturn void fail_to(const char *action, const char *path) {
    fail(AMPLANE_ERROR_INPUT, "cannot %s %s: %s", action, path, strerror(errno));
}

static bool is_our_makefile(Job *job, const char *path) {
    if (access(path, F_OK) != 0)
        return false;
    const StringArray lines = lines_read(&job->arena, path);
    return lines.count && strcmp(lines.items[0], MAKEFILE_MARK) == 0;
}

/* --- Adding --- */

/* A file is written under another name and then renamed, so a running job keeps a whole one. */
typedef struct {
    const char *path, *temporary;
    FILE *file;
} Draft;

static void discard(void *resource) {
    const Draft *draft = resource;
    if (draft->file) {
        fclose(draft->file);
        unlink(draft->temporary);
    }
}

static Draft *begin(Job *job, const char *folder, const char *name) {
    Draft *draft = NEW(&job->arena, Draft, 1);
    draft->path = join(job, folder, name);
    draft->temporary = arena_format(&job->arena, "%s.new", draft->path);
    job_defer(job, discard, draft);
    if (!(draft->file = fopen(draft->temporary, "wb")))
        fail_to("write", draft->path);
    return draft;
}

static void commit(Draft *draft) {
    check_written(draft->file, draft->path);
    if (rename(draft->temporary, draft->path) != 0)
        fail_to("write", draft->path);
    fclose(draft->file);
    draft->file = NULL;
}

static const char *bridge_name(const MadeventSubprocess *subprocess) {
    return subprocess->passes_graph ? BRIDGE_LIBRARY : BRIDGE_LIBRARY_3_6;
}

/* Beside this program in a build folder, and at LIBRARY_PATH from it once installed. */
static const char *find_library(Job *job, const char *name) {
    char *program = NEW(&job->arena, char, PATH_MAX);
    if (!realpath("/proc/self/exe", program))
        fail_to("read", "/proc/self/exe");
    const char *folder = dirname(program);
    const char *built = join(job, folder, name);
    const char *installed = join(job, join(job, folder, LIBRARY_PATH), name);
    if (access(built, R_OK) == 0)
        return built;
    if (access(installed, R_OK) != 0)
        fail_to("read", installed);
    return installed;
}

static void copy_library(Job *job, const char *name, const char *folder) {
    const char *path = find_library(job, name);
    Draft *draft = begin(job, folder, name);
    FILE *source = fopen(path, "rb");
    if (!source)
        fail_to("read", path);
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, source));)
        fwrite(block, 1, size, draft->file);
    const bool is_whole = !ferror(source);
    fclose(source);
    if (!is_whole)
        fail_to("read", path);
    commit(draft);
}

static void check_room(Job *job, const MadeventSubprocess *subprocess) {
    const char *makefile = join(job, subprocess->path, MAKEFILE);
    if (access(makefile, F_OK) == 0 && !is_our_makefile(job, makefile))
        fail(AMPLANE_ERROR_INPUT, "%s is in the way, and is not Amplane's", makefile);
    if (access(subprocess->path, W_OK) != 0)
        fail_to("write in", subprocess->path);
    find_library(job, bridge_name(subprocess));
}

static void add_to_subprocess(Job *job, const MadeventSubprocess *subprocess) {
    Description description = subprocess->description;
    description.model = MODEL_FOLDER;
    Draft *draft = begin(job, subprocess->path, MADEVENT_DESCRIPTION);
    description_write(&description, draft->file);
    commit(draft);

    draft = begin(job, subprocess->path, MAKEFILE);
    fprintf(draft->file, MAKEFILE_MARK "\nAMPLANE_BRIDGE = %s\n%s", bridge_name(subprocess),
            makefile_rules);
    commit(draft);
}

/* The libraries are copied so that the directory can be moved, or packed as a gridpack. */
void madevent_add_files(Job *job, const char *root, const MadeventSubprocess *subprocesses,
                        size_t count) {
    for (size_t index = 0; index < count; index++)
        check_room(job, &subprocesses[index]);
    find_library(job, ENGINE_LIBRARY);

    const char *folder = join(job, root, LIBRARY_FOLDER);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        fail_to("create", folder);
    copy_library(job, ENGINE_LIBRARY, folder);
    for (size_t index = 0; index < count; index++) {
        if (!index || subprocesses[index].passes_graph != subprocesses[index - 1].passes_graph)
            copy_library(job, bridge_name(&subprocesses[index]), folder);
        add_to_subprocess(job, &subprocesses[index]);
    }
}

/* --- Removing --- */

static bool remove_if_there(const char *path) {
    if (remove(path) == 0)
        return true;
    if (errno != ENOENT)
        fail_to("remove", path);
    return false;
}

static bool remove_from_subprocess(Job *job, const char *path) {
    const char *link = join(job, path, "madevent"), *makefile = join(job, path, MAKEFILE);
    char target[sizeof PROGRAM + 1] = "";
    if (readlink(link, target, sizeof PROGRAM) > 0 && strcmp(target, PROGRAM) == 0)
        remove_if_there(link);
    if (is_our_makefile(job, makefile))
        remove_if_there(makefile);
    remove_if_there(join(job, path, PROGRAM));
    return remove_if_there(join(job, path, MADEVENT_DESCRIPTION));
}

bool madevent_remove_files(Job *job, const char *root, StringArray subprocess_paths) {
    bool was_prepared = false;
    FOR_EACH (path, subprocess_paths)
        was_prepared |= remove_from_subprocess(job, *path);
    const char *folder = join(job, root, LIBRARY_FOLDER);
    const char *const libraries[] = {ENGINE_LIBRARY, BRIDGE_LIBRARY, BRIDGE_LIBRARY_3_6};
    for (size_t index = 0; index < COUNT_OF(libraries); index++)
        remove_if_there(join(job, folder, libraries[index]));
    rmdir(folder); /* unless it holds something else */
    return was_prepared;
}
