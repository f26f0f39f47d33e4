#include <lanes/launch.h>

#include "runtime.h"

enum {
    DEFAULT_THREADS = 256,
    AMPLE_CUDA_TEAMS = 8192, /* several times what a large GPU runs at once */
    MAX_CUDA_TEAMS = INT32_MAX,
    CPU_SCRATCH_ALIGNMENT = 64, /* the widest vector */
    CUDA_SCRATCH_UNIT = 16      /* the widest access of a thread */
};

static lanes_status shape_on_cpu(const lanes_config *config, lanes_shape *shape) {
    shape->groups = 1;
    shape->width = shape->variant->width;
    size_t slot_size = (size_t)shape->width * shape->variant->scalar_size;
    bool overflows = __builtin_mul_overflow(config->scratch_slots, slot_size, &shape->scratch_size);
    return overflows || shape->scratch_size > PTRDIFF_MAX ? LANES_ERROR_OVERFLOW : LANES_OK;
}

static lanes_status shape_on_cuda(const lanes_config *config, lanes_shape *shape) {
    const lanes_variant *variant = shape->variant;
    unsigned usual_width = variant->width ? variant->width : LANES_MAX_WIDTH;
    unsigned width = config->width ? config->width : usual_width;
    if (width > LANES_MAX_WIDTH || (width & (width - 1)) ||
        (variant->width && width != variant->width))
        return LANES_ERROR_SHAPE;

    unsigned threads =
        variant->max_threads < DEFAULT_THREADS ? variant->max_threads : DEFAULT_THREADS;
    shape->width = width;
    shape->groups = config->groups ? config->groups : threads / width;
    if (shape->groups == 0 || shape->groups > variant->max_threads / width)
        return LANES_ERROR_SHAPE;

    if (config->scratch_slots > INT32_MAX / variant->scalar_size)
        return LANES_ERROR_OVERFLOW;
    size_t bytes = config->scratch_slots * variant->scalar_size;
    unsigned unit = config->scratch_spread ? config->scratch_spread : CUDA_SCRATCH_UNIT;
    if (unit < 2 * variant->scalar_size || unit > LANES_ALIGNMENT || (unit & (unit - 1)))
        return LANES_ERROR_ARGUMENT;
    size_t units = (bytes + unit - 1) / unit;
    /* An odd number of units puts neighbouring lanes in different banks of shared memory. */
    shape->pitch = units ? (unsigned)(units | 1) * unit : 0;
    shape->scratch_size = (size_t)shape->pitch * width;
    return LANES_OK;
}

static lanes_status find_shape(const lanes_kernel *kernel, const lanes_config *config,
                               lanes_shape *shape) {
    if (!kernel || !config)
        return LANES_ERROR_ARGUMENT;
    if ((unsigned)config->target >= LANES_TARGET_COUNT)
        return LANES_ERROR_TARGET;
    if (config->target == LANES_CUDA && !lanes_target_is_built(LANES_CUDA))
        return LANES_ERROR_NO_CUDA;
    *shape = (lanes_shape){.variant = kernel->variant[config->target]};
    if (!shape->variant)
        return LANES_ERROR_TARGET;
    return config->target == LANES_CUDA ? shape_on_cuda(config, shape)
                                        : shape_on_cpu(config, shape);
}

static void run_teams(const lanes_shape *shape, unsigned teams, const void *args, void *scratch) {
    for (unsigned team = 0; team < teams; team++)
        shape->variant->run(args, team, teams, scratch);
}

static lanes_status launch_on_cpu(const lanes_shape *shape, const lanes_config *config,
                                  const void *args) {
    if (!lanes_target_is_usable(config->target))
        return LANES_ERROR_TARGET;
    if ((uintptr_t)config->scratch % CPU_SCRATCH_ALIGNMENT)
        return LANES_ERROR_ALIGNMENT;
    if (config->scratch || shape->scratch_size == 0) {
        run_teams(shape, config->teams, args, config->scratch);
        return LANES_OK;
    }
    lanes_buffer scratch;
    lanes_status status = lanes_buffer_allocate(&scratch, LANES_HOST, shape->scratch_size, 0);
    if (status == LANES_OK)
        run_teams(shape, config->teams, args, scratch.data);
    lanes_buffer_free(&scratch);
    return status;
}

static lanes_status launch_on_cuda(const lanes_shape *shape, const lanes_config *config,
                                   const void *args) {
    if (config->teams > MAX_CUDA_TEAMS)
        return LANES_ERROR_SHAPE;
    if ((uintptr_t)config->scratch % CUDA_SCRATCH_UNIT)
        return LANES_ERROR_ALIGNMENT;
    return config->teams ? lanes_cuda_launch(shape, config, args) : LANES_OK;
}

lanes_target lanes_kernel_best_target(const lanes_kernel *kernel) {
    lanes_target target = LANES_CUDA - 1;
    while (target > LANES_SCALAR &&
           !(kernel && kernel->variant[target] && lanes_target_is_usable(target)))
        target--;
    return target;
}

lanes_status lanes_launch(const lanes_kernel *kernel, const lanes_config *config, const void *args,
                          size_t args_size) {
    lanes_shape shape;
    lanes_status status = find_shape(kernel, config, &shape);
    if (status != LANES_OK)
        return status;
    if (!args)
        return LANES_ERROR_ARGUMENT;
    if (args_size != shape.variant->args_size)
        return LANES_ERROR_SIZE;
    return config->target == LANES_CUDA ? launch_on_cuda(&shape, config, args)
                                        : launch_on_cpu(&shape, config, args);
}

lanes_status lanes_launch_rows(const lanes_kernel *kernel, lanes_target target, size_t rows,
                               const void *args, size_t args_size, lanes_stream stream) {
    lanes_config config = {.target = target, .teams = rows != 0, .stream = stream};
    if (target == LANES_CUDA && rows != 0) {
        lanes_shape shape;
        lanes_status status = find_shape(kernel, &config, &shape);
        if (status != LANES_OK)
            return status;
        size_t teams = (rows - 1) / (shape.groups * shape.width) + 1;
        if (teams > AMPLE_CUDA_TEAMS) /* two turns each halve the cost of starting a thread */
            teams = (teams + 1) / 2;
        config.teams = teams < MAX_CUDA_TEAMS ? (unsigned)teams : MAX_CUDA_TEAMS;
    }
    return lanes_launch(kernel, &config, args, args_size);
}

lanes_status lanes_scratch_size(const lanes_kernel *kernel, const lanes_config *config,
                                size_t *bytes) {
    lanes_shape shape;
    lanes_status status = bytes ? find_shape(kernel, config, &shape) : LANES_ERROR_ARGUMENT;
    if (status == LANES_OK)
        *bytes = shape.scratch_size;
    return status;
}

lanes_status lanes_occupancy(const lanes_kernel *kernel, const lanes_config *config, int *teams) {
    lanes_shape shape;
    lanes_status status = teams ? find_shape(kernel, config, &shape) : LANES_ERROR_ARGUMENT;
    if (status != LANES_OK)
        return status;
    if (config->target == LANES_CUDA)
        return lanes_cuda_occupancy(&shape, config, teams);
    *teams = 1;
    return LANES_OK;
}
