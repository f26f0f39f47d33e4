/* amplane madevent: lets a directory that MadGraph wrote for CUDACPP run on Amplane. */
#include "bridge/setup/directory.h"
#include "cli/job.h"

#include <string.h>

void run_madevent(CliJob *job) {
    if (job->request.operands.count != 1 || !*job->request.operands.items[0])
        fail(AMPLANE_ERROR_ARGUMENT, "madevent takes one PROCESS_DIR");
    const char *root = job->request.operands.items[0];
    if (job->request.undo) {
        if (!madevent_undo(&job->arena, root))
            print_warning(arena_format(&job->arena, "%s was not prepared for Amplane", root));
        return;
    }
    const MadeventDirectory directory = madevent_prepare(&job->arena, root);
    FOR_EACH (warning, directory.warnings)
        print_warning(*warning);
    FOR_EACH (subprocess, directory.subprocesses)
        printf("%s: %s\n", strrchr(subprocess->path, '/') + 1, subprocess->description.process);
}
