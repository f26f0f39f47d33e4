#include "reweight/offload.h"

/* CUDA takes about a second to start; this is some three seconds' work for one core. */
static const double break_even_operations = 4e10;

double mean_operations(const amplane_process *process) {
    size_t count = amplane_process_subprocess_count(process);
    double sum = 0;
    for (size_t index = 0; index < count; index++) {
        amplane_subprocess subprocess = {.size = sizeof subprocess};
        amplane_process_subprocess(process, index, &subprocess, NULL);
        sum += subprocess.operations;
    }
    return sum / (double)count;
}

void offload_if_worthwhile(amplane_process **process, const amplane_model *model, const char *text,
                           double evaluations) {
    if (evaluations * mean_operations(*process) < break_even_operations ||
        amplane_backend_check(AMPLANE_BACKEND_CUDA, NULL) != AMPLANE_OK)
        return;
    amplane_options options = {.size = sizeof options};
    amplane_process_options(*process, &options, NULL);
    options.backend = AMPLANE_BACKEND_CUDA;
    amplane_process *on_gpu;
    if (amplane_process_create(model, text, &options, &on_gpu, NULL) == AMPLANE_OK) {
        amplane_process_free(*process);
        *process = on_gpu;
    }
}
