
/* Programs on a GPU. A team is a block: it owns N events, and its groups of N threads share the
 * items of each level. */
#include "backend/targets.h"

lanes_status gpu_upload(const void *data, size_t bytes, lanes_buffer *copy) {
    lanes_stream stream = NULL;
    lanes_status status = lanes_buffer_allocate(copy, LANES_DEVICE, bytes, 0);
    if (status == LANES_OK)
        status = lanes_stream_create(&stream);
    if (status == LANES_OK)
        status = lanes_device_copy(copy->data, data, bytes, stream);
    if (status == LANES_OK)
        status = lanes_stream_synchronize(stream);
    lanes_stream_destroy(stream);
    if (status != LANES_OK)
        lanes_buffer_free(copy);
    return status;
}

static void move_program(Program *program, const char *to) {
    const char *from = program->block;
#define MOVE(member) program->member = (const void *)(to + ((const char *)program->member - from))
    MOVE(sources);
    MOVE(formula_steps);
    MOVE(steps);
    MOVE(offsets);
    MOVE(matrices);
    MOVE(helicities);
    MOVE(live_rows);
    MOVE(flow_slots);
    MOVE(amplitude_slots);
    MOVE(form_slots);
    MOVE(colour_tags);
    MOVE(block);
#undef MOVE
}

static lanes_status configure(const Backend *backend, Loaded *loaded) {
    lanes_config *config = &loaded->config;
    *config = gpu_config(loaded->recipe, loaded->program.scratch_size);
    lanes_status status = lanes_scratch_size(loaded->kernel, config, &loaded->scratch_bytes);
    loaded->scratch_is_global = loaded->scratch_bytes > backend->gpu.shared_per_team;
    if (loaded->scratch_is_global)
        loaded->kernel = loaded->recipe.is_single ? &evaluate_large_single : &evaluate_large_double;
    config->scratch = loaded->scratch_is_global ? loaded : NULL; /* so far, only null or not */
    int teams = 0;
    if (status == LANES_OK)
        status = lanes_occupancy(loaded->kernel, config, &teams);
    config->teams = (unsigned)(teams * backend->gpu.multiprocessors);
    return status == LANES_OK && teams == 0 ? LANES_ERROR_SHAPE : status;
}

lanes_status gpu_load(const Backend *backend, Loaded *loaded) {
    lanes_status status = configure(backend, loaded);
    if (status == LANES_OK)
        status = gpu_upload(loaded->program.block, loaded->program.block_bytes, &loaded->copy);
    if (status == LANES_OK)
        move_program(&loaded->program, loaded->copy.data);
    return status;
}

static lanes_status launch_task(const Routine *routine, const Task *task, Station *station,
                                lanes_stream stream) {
    const Loaded *loaded = routine->loaded;
    lanes_config config = loaded->config;
    size_t pages = (task->count + config.width - 1) / config.width;
    config.teams = pages < config.teams ? (unsigned)pages : config.teams;
    config.stream = stream;
    config.scratch = NULL;
    if (loaded->scratch_is_global) {
        lanes_status status = buffer_reserve(&station->scratch, LANES_DEVICE,
                                             loaded->config.teams * loaded->scratch_bytes);
        if (status != LANES_OK)
            return status;
        config.scratch = station->scratch.data;
    }
    return lanes_launch(loaded->kernel, &config, task, sizeof *task);
}

static lanes_status launch_part(const Backend *backend, Routines routines, const Routine *routine,
                                const amplane_batch *batch, size_t first, RescueList rescue,
                                Station *station, lanes_stream stream) {
    Task task;
    task_start(&task, backend, routines, routine, batch);
    task.first = first;
    task.count =
        batch->count - first < LARGEST_TASK ? (uint32_t)(batch->count - first) : LARGEST_TASK;
    task.rescue = rescue;
    return launch_task(routine, &task, station, stream);
}

lanes_status gpu_launch(const Backend *backend, Routines routines, const amplane_batch *batch,
                        Station *station, lanes_stream stream) {
    RescueList rescue = {0};
    lanes_status status = routines.rescue
                              ? station_rescue_list(station, LANES_DEVICE, LARGEST_TASK, &rescue)
                              : LANES_OK;
    for (size_t first = 0; status == LANES_OK && first < batch->count; first += LARGEST_TASK) {
        if (routines.rescue)
            status = lanes_device_fill(rescue.count, 0, sizeof *rescue.count, stream);
        if (status == LANES_OK)
            status = launch_part(backend, routines, routines.main, batch, first, rescue, station,
                                 stream);
        if (status == LANES_OK && routines.rescue)
            status = launch_part(backend, routines, routines.rescue, batch, first, rescue, station,
                                 stream);
    }
    return status;
}

/* The call returns before the work is done, so the station's next user waits for it on the device.
 */
static lanes_status launch_in_turn(const Backend *backend, Routines routines,
                                   const amplane_batch *batch, Station *station) {
    lanes_status status = station->idle ? lanes_stream_wait(batch->stream, station->idle)
                                        : lanes_event_create(&station->idle, false);
    if (status == LANES_OK)
        status = gpu_launch(backend, routines, batch, station, batch->stream);
    return status == LANES_OK ? lanes_event_record(station->idle, batch->stream) : status;
}

lanes_status gpu_run_on_device_arrays(Backend *backend, Routines routines,
                                      const amplane_batch *batch) {
    if (!routines.rescue && !routines.main->loaded->scratch_is_global)
        return gpu_launch(backend, routines, batch, NULL, batch->stream);
    Workspace *workspace = pool_take(&backend->workspaces);
    if (!workspace)
        return LANES_ERROR_MEMORY;
    lanes_status status = launch_in_turn(backend, routines, batch, workspace->stations);
    pool_return(&backend->workspaces, workspace);
    return status;
}
