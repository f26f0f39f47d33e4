/* A copy of this library called NAME.so serves the process that NAME.amplane describes. UMAMI asks
 * about it without a handle, so it is global; and it has no messages, so causes are printed. */
#include "bridge/umami_events.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct Umami {
    BoundProcess bound;
    UmamiPage *page;
};

static const bool supported_inputs[UMAMI_INPUT_COUNT] = {
    [UMAMI_IN_MOMENTA] = true,         [UMAMI_IN_ALPHA_S] = true,
    [UMAMI_IN_FLAVOR_INDEX] = true,    [UMAMI_IN_RANDOM_COLOR] = true,
    [UMAMI_IN_RANDOM_HELICITY] = true, [UMAMI_IN_RANDOM_DIAGRAM] = true,
    [UMAMI_IN_HELICITY_INDEX] = true};
static const bool required_inputs[UMAMI_INPUT_COUNT] = {[UMAMI_IN_MOMENTA] = true};
static const bool supported_outputs[UMAMI_OUTPUT_COUNT] = {[UMAMI_OUT_MATRIX_ELEMENT] = true,
                                                           [UMAMI_OUT_DIAGRAM_AMP2] = true,
                                                           [UMAMI_OUT_COLOR_INDEX] = true,
                                                           [UMAMI_OUT_HELICITY_INDEX] = true,
                                                           [UMAMI_OUT_DIAGRAM_INDEX] = true};

static UmamiStatus refuse(const char *cause) {
    fprintf(stderr, "amplane: error: %s\n", cause);
    return UMAMI_ERROR;
}

static UmamiStatus run(void (*work)(void *context), void *context) {
    amplane_error error;
    return attempt(work, context, &error) == AMPLANE_OK ? UMAMI_SUCCESS : refuse(error.message);
}

/* --- This copy's process --- */

static struct {
    char library[PATH_MAX];
    pthread_once_t once;
    UmamiStatus status;
    Description description;
    BoundProcess bound; /* with the model's own parameter values; handles share its plans */
    size_t diagram_count;
} shared = {.once = PTHREAD_ONCE_INIT};

/* At once, while a relative path still means what it did to dlopen. */
__attribute__((constructor)) static void find_library(void) {
    Dl_info info;
    if (!dladdr(&shared, &info) || !realpath(info.dli_fname, shared.library))
        shared.library[0] = '\0';
}

__attribute__((destructor)) static void unload(void) {
    bound_free(&shared.bound);
}

static void load(void *context) {
    (void)context;
    const char *name = strrchr(shared.library, '/');
    if (!name)
        fail(AMPLANE_ERROR_INPUT, "the UMAMI library cannot find its own file");
    const char *suffix = strrchr(name, '.');
    const int length = (int)((suffix ? suffix : name + strlen(name)) - shared.library);
    Arena *arena = &shared.bound.arena;
    shared.description = description_read(
        arena, arena_format(arena, "%.*s" DESCRIPTION_SUFFIX, length, shared.library));
    read_backend_variable(&shared.description);
    bound_load_model(&shared.bound, &shared.description);
    bound_plan(&shared.bound, &shared.description);
    shared.diagram_count =
        umami_diagram_count(&shared.bound, umami_page_create(&shared.bound, &shared.description));
}

static void load_once(void) {
    shared.status = run(load, NULL);
}

static bool is_loaded(void) {
    pthread_once(&shared.once, load_once);
    return shared.status == UMAMI_SUCCESS;
}

/* Counts are the largest among the flavours. */
UmamiStatus umami_get_meta(int key, void *result) {
    if (!is_loaded())
        return UMAMI_ERROR;
    int helicities = 0, flows = 0;
    FOR_EACH (flavour, shared.bound.flavours) {
        if (flavour->numbering.helicity_count > helicities)
            helicities = flavour->numbering.helicity_count;
        if (flavour->numbering.flow_count > flows)
            flows = flavour->numbering.flow_count;
    }
    int *answer = result;
    switch (key) {
    case UMAMI_META_DEVICE: *answer = UMAMI_DEVICE_CPU; break; /* where the arrays are */
    case UMAMI_META_PARTICLE_COUNT: *answer = shared.bound.flavours.items->subprocess.legs; break;
    case UMAMI_META_DIAGRAM_COUNT: *answer = (int)shared.diagram_count; break;
    case UMAMI_META_HELICITY_COUNT: *answer = helicities; break;
    case UMAMI_META_COLOR_COUNT: *answer = flows; break;
    default: return UMAMI_ERROR_NOT_IMPLEMENTED;
    }
    return UMAMI_SUCCESS;
}

UmamiStatus umami_supported_inputs(const bool **table, int *count) {
    *table = supported_inputs;
    *count = UMAMI_INPUT_COUNT;
    return UMAMI_SUCCESS;
}

UmamiStatus umami_required_inputs(const bool **table, int *count) {
    *table = required_inputs;
    *count = UMAMI_INPUT_COUNT;
    return UMAMI_SUCCESS;
}

UmamiStatus umami_supported_outputs(const bool **table, int *count) {
    *table = supported_outputs;
    *count = UMAMI_OUTPUT_COUNT;
    return UMAMI_SUCCESS;
}

/* --- Handles --- */

/* New parameter values, from a card or for one name. */
typedef struct {
    const amplane_model *source;
    const char *card, *name;
    double value;
    Umami result;
} ParameterChange;

static void bind(void *context) {
    ParameterChange *change = context;
    BoundProcess *bound = &change->result.bound;
    amplane_error error;
    bound_copy_model(bound, change->source);
    if (change->card)
        bound_read_card(bound, change->card);
    if (change->name)
        require(amplane_model_set(bound->model, change->name, change->value, &error), &error);
    bound_rebind(bound, &shared.bound, &shared.description);
    bound_print_warnings(bound);
    change->result.page = umami_page_create(bound, &shared.description);
}

/* A failure leaves the handle as it was. */
static UmamiStatus apply(Umami *handle, ParameterChange change) {
    const UmamiStatus status = run(bind, &change);
    bound_free(status == UMAMI_SUCCESS ? &handle->bound : &change.result.bound);
    if (status == UMAMI_SUCCESS)
        *handle = change.result;
    return status;
}

UmamiStatus umami_initialize(Umami **handle, const char *card) {
    *handle = NULL;
    if (!is_loaded())
        return UMAMI_ERROR;
    Umami *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return refuse("out of memory");
    const UmamiStatus status = apply(fresh, (ParameterChange){.source = shared.bound.model,
                                                              .card = card && *card ? card : NULL});
    if (status == UMAMI_SUCCESS)
        *handle = fresh;
    else
        free(fresh);
    return status;
}

UmamiStatus umami_free(Umami *handle) {
    if (handle)
        bound_free(&handle->bound);
    free(handle);
    return UMAMI_SUCCESS;
}

UmamiStatus umami_set_parameter(Umami *handle, const char *name, double real, double imaginary) {
    if (!handle || !name)
        return refuse("umami_set_parameter needs a handle and a name");
    (void)imaginary; /* UMAMI ignores it for a real parameter, and every input is one */
    return apply(handle,
                 (ParameterChange){.source = handle->bound.model, .name = name, .value = real});
}

UmamiStatus umami_get_parameter(Umami *handle, const char *name, double *real, double *imaginary) {
    if (!handle)
        return refuse("umami_get_parameter needs a handle");
    amplane_parameter parameter = {.size = sizeof parameter};
    amplane_error error;
    if (amplane_model_find_parameter(handle->bound.model, name, &parameter, &error) != AMPLANE_OK)
        return refuse(error.message);
    *real = parameter.real;
    if (imaginary)
        *imaginary = parameter.imaginary;
    return UMAMI_SUCCESS;
}

/* --- Events --- */

typedef struct {
    Umami *handle;
    UmamiCall call;
} UmamiEvaluation;

static void evaluate(void *context) {
    const UmamiEvaluation *evaluation = context;
    umami_evaluate(&evaluation->handle->bound, evaluation->handle->page, &evaluation->call);
}

UmamiStatus umami_matrix_element(Umami *handle, size_t count, size_t stride, size_t offset,
                                 size_t input_count, const int *input_keys,
                                 const void *const *inputs, size_t output_count,
                                 const int *output_keys, void *const *outputs) {
    UmamiEvaluation evaluation = {handle, {.count = count, .stride = stride, .offset = offset}};
    for (size_t index = 0; index < input_count; index++) {
        const unsigned key = (unsigned)input_keys[index];
        if (key >= UMAMI_INPUT_COUNT || !supported_inputs[key])
            return UMAMI_ERROR_UNSUPPORTED_INPUT;
        evaluation.call.inputs[key] = inputs[index];
    }
    for (size_t index = 0; index < output_count; index++) {
        const unsigned key = (unsigned)output_keys[index];
        if (key >= UMAMI_OUTPUT_COUNT || !supported_outputs[key])
            return UMAMI_ERROR_UNSUPPORTED_OUTPUT;
        evaluation.call.outputs[key] = outputs[index];
    }
    if (!handle || (count && !evaluation.call.inputs[UMAMI_IN_MOMENTA]))
        return refuse("umami_matrix_element needs a handle and momenta");
    return run(evaluate, &evaluation);
}
