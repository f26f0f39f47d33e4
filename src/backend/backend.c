#include "backend/targets.h"
#include "support/cores.h"

#include <string.h>

/* Small enough for a pass's amplitudes to stay in the first-level cache. */
enum { CPU_PASS_SIZE = 128 };

enum { MAX_THREADS = 1024, SPARE_WORKSPACES = 64 };

_Static_assert(AMPLANE_BACKEND_CUDA - AMPLANE_BACKEND_SCALAR == LANES_CUDA - LANES_SCALAR,
               "the back ends are the targets, in order");

static bool is_backend(amplane_backend backend) {
    return (unsigned)backend <= AMPLANE_BACKEND_CUDA;
}

static lanes_target target_of(amplane_backend backend) {
    return backend == AMPLANE_BACKEND_AUTO ? lanes_target_best()
                                           : (lanes_target)(backend - AMPLANE_BACKEND_SCALAR);
}

const char *amplane_backend_name(amplane_backend backend) {
    if (!is_backend(backend))
        return NULL;
    return backend == AMPLANE_BACKEND_AUTO ? "auto" : lanes_target_name(target_of(backend));
}

int amplane_backend_built(amplane_backend backend) {
    return is_backend(backend) && lanes_target_is_built(target_of(backend));
}

amplane_status amplane_backend_check(amplane_backend backend, amplane_error *error) {
    if (!is_backend(backend))
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no back end number %d", backend);
    if (lanes_target_is_usable(target_of(backend)))
        return AMPLANE_OK;
    const char *reason = backend != AMPLANE_BACKEND_CUDA
                             ? (amplane_backend_built(backend) ? "this CPU lacks its instructions"
                                                               : "it is for another kind of CPU")
                         : amplane_backend_built(backend)
                             ? lanes_status_message(lanes_device_count() ? LANES_ERROR_NO_CODE
                                                                         : LANES_ERROR_NO_DEVICE)
                             : "Amplane was built without CUDA; -DAMPLANE_CUDA=ON adds it";
    return report(error, AMPLANE_ERROR_UNSUPPORTED, "the %s back end cannot run: %s",
                  amplane_backend_name(backend), reason);
}

static amplane_status translate(const Backend *backend, lanes_status status, amplane_error *error) {
    if (status == LANES_OK)
        return AMPLANE_OK;
    if (status == RUN_INTERRUPTED)
        return report(error, AMPLANE_ERROR_INTERRUPTED, "the evaluation was interrupted");
    return report(error, status == LANES_ERROR_MEMORY ? AMPLANE_ERROR_MEMORY : AMPLANE_ERROR_DEVICE,
                  "%s back end: %s", lanes_target_name(backend->target),
                  lanes_status_message(status));
}

static amplane_status open_gpu(Backend *backend, amplane_error *error) {
    int device = backend->device;
    if (device < 0 || device >= lanes_device_count())
        return report(error, AMPLANE_ERROR_ARGUMENT, "there is no CUDA device %d: they are 0 to %d",
                      device, lanes_device_count() - 1);
    lanes_status status = lanes_device_query(device, &backend->gpu);
    if (status == LANES_OK)
        status = lanes_device_check(device);
    if (status == LANES_ERROR_NO_CODE)
        return report(error, AMPLANE_ERROR_UNSUPPORTED,
                      "CUDA device %d (%s, compute capability %d.%d): %s", device,
                      backend->gpu.name, backend->gpu.major, backend->gpu.minor,
                      lanes_status_message(status));
    if (status == LANES_OK)
        status = lanes_context_open(&backend->context, device);
    return translate(backend, status, error);
}

amplane_status backend_open(Backend *backend, amplane_options *options, amplane_error *error) {
    amplane_status status = amplane_backend_check(options->backend, error);
    if (status != AMPLANE_OK)
        return status;
    if (options->threads < AMPLANE_ALL_CORES || options->threads > MAX_THREADS)
        return report(error, AMPLANE_ERROR_ARGUMENT, "the thread count %d is not between 1 and %d",
                      options->threads, MAX_THREADS);
    lanes_target target = target_of(options->backend);
    options->backend = (amplane_backend)(target + AMPLANE_BACKEND_SCALAR);
    if (options->threads == AMPLANE_ALL_CORES) {
        int cores = usable_cores();
        options->threads = cores < MAX_THREADS ? cores : MAX_THREADS;
    }
    if (options->threads == 0)
        options->threads = 1;
    *backend = (Backend){target, options->threads, options->device, .off_shell = options->off_shell,
                         .interruption = {options->is_interrupted, options->context}};

    if (!pool_create(&backend->workspaces, (size_t)options->threads + SPARE_WORKSPACES))
        return translate(backend, LANES_ERROR_MEMORY, error);
    return target == LANES_CUDA ? open_gpu(backend, error) : AMPLANE_OK;
}

/* Even to free memory, CUDA opens the thread's current device. */
static bool enter_to_free(const Backend *backend) {
    return backend->context.handle && lanes_context_push(&backend->context) == LANES_OK;
}

void backend_free(const Backend *backend, lanes_buffer *copy) {
    bool has_entered = enter_to_free(backend);
    lanes_buffer_free(copy);
    if (has_entered)
        lanes_context_pop(&backend->context);
}

void backend_close(Backend *backend) {
    bool has_entered = enter_to_free(backend);
    pool_destroy(&backend->workspaces);
    if (has_entered)
        lanes_context_pop(&backend->context);
}

static const lanes_kernel *kernel_of(bool is_single) {
    return is_single ? &evaluate_single : &evaluate_double;
}

/* Sixteen, which eight complex accumulators would fill. */
static bool has_few_registers(lanes_target target) {
    return target == LANES_SCALAR || target == LANES_SSE2 || target == LANES_AVX2;
}

Recipe backend_recipe(const Backend *backend, unsigned wanted, bool is_single, Gauge gauge) {
    const lanes_variant *variant = kernel_of(is_single)->variant[backend->target];
    bool is_gpu = backend->target == LANES_CUDA;
    Recipe recipe = {.wanted = wanted,
                     .is_single = is_single,
                     .slot_bytes = (int)(variant->scalar_size * (is_gpu ? 1 : variant->width)),
                     .accumulators = has_few_registers(backend->target) ? 4 : 8,
                     .register_legs = has_few_registers(backend->target) ? 2 : 3,
                     .pass_size = CPU_PASS_SIZE,
                     .is_parallel = is_gpu,
                     .warps = 1,
                     .groups_per_warp = 1};
    return is_gpu ? gpu_shape(&backend->gpu, recipe, gauge) : recipe;
}

static amplane_status enter_device(const Backend *backend, amplane_error *error) {
    return translate(backend, lanes_context_push(&backend->context), error);
}

static amplane_status leave_device(const Backend *backend, lanes_status status,
                                   amplane_error *error) {
    lanes_context_pop(&backend->context);
    return translate(backend, status, error);
}

amplane_status backend_load(const Backend *backend, const Program *program, Recipe recipe,
                            Loaded *loaded, amplane_error *error) {
    *loaded = (Loaded){.program = *program,
                       .recipe = recipe,
                       .kernel = kernel_of(recipe.is_single),
                       .config = {backend->target, 1, .scratch_slots = program->scratch_size}};
    if (backend->target != LANES_CUDA)
        return translate(
            backend, lanes_scratch_size(loaded->kernel, &loaded->config, &loaded->scratch_bytes),
            error);
    amplane_status status = enter_device(backend, error);
    return status == AMPLANE_OK ? leave_device(backend, gpu_load(backend, loaded), error) : status;
}

amplane_status backend_bind(const Backend *backend, const Loaded *loaded, const double *numbers,
                            size_t count, int resonance_count, Routine *routine,
                            amplane_error *error) {
    *routine = (Routine){.loaded = loaded,
                         .numbers = numbers,
                         .resonances = {(const Resonance *)(numbers + count), resonance_count}};
    if (backend->target != LANES_CUDA)
        return AMPLANE_OK;
    size_t bytes = count * sizeof *numbers + (size_t)resonance_count * sizeof(Resonance);
    amplane_status status = enter_device(backend, error);
    if (status == AMPLANE_OK)
        status = leave_device(backend, gpu_upload(numbers, bytes, &routine->copy), error);
    if (status == AMPLANE_OK) {
        routine->numbers = routine->copy.data;
        routine->resonances.items = (const Resonance *)(routine->numbers + count);
    }
    return status;
}

void task_start(Task *task, const Backend *backend, Routines routines, const Routine *routine,
                const amplane_batch *batch) {
    task->program = routine->loaded->program;
    task->numbers = routine->numbers;
    task->resonances = routine->resonances;
    task->batch = *batch;
    task->off_shell = backend->off_shell;
    task->is_plain = routines.is_plain && backend->off_shell != AMPLANE_OFF_SHELL_PROJECT;
    task->forms = NULL;
    if (routines.forms_offset)
        memcpy(&task->forms, (const char *)batch + routines.forms_offset, sizeof task->forms);
}

amplane_status backend_run(Backend *backend, Routines routines, const amplane_batch *batch,
                           amplane_error *error) {
    if (backend->target != LANES_CUDA)
        return translate(backend, cpu_run(backend, routines, batch), error);
    if (batch->memory != AMPLANE_MEMORY_DEVICE)
        return translate(backend, gpu_run_on_host_arrays(backend, routines, batch), error);
    amplane_status status = enter_device(backend, error);
    if (status != AMPLANE_OK)
        return status;
    return leave_device(backend, gpu_run_on_device_arrays(backend, routines, batch), error);
}

amplane_status backend_ship(Backend *backend, const Shipment *shipment, amplane_error *error) {
    return translate(backend, gpu_ship(backend, shipment), error);
}
