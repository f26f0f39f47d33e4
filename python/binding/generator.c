/* amplane/generate.h. The callbacks go to the methods of a listener, which each call brings: the
 * garbage collector cannot look into a capsule, so one that kept it could never be freed. */
#include "binding.h"

#include <stdarg.h>

static const char capsule_name[] = "amplane_generator";

/* Only the holder of the interpreter's lock touches it. */
typedef struct {
    amplane_generator *generator;
    PyObject *listener; /* of the call under way, or null */
    PyThreadState *caller;
    /* The first exception of a callback, whose thread may be gone by the end of the call. */
    PyObject *type, *value, *traceback;
} Host;

static int to_host(PyObject *capsule, void *host) {
    return (*(Host **)host = PyCapsule_GetPointer(capsule, capsule_name)) != NULL;
}

static void destroy(PyObject *capsule) {
    Host *host = PyCapsule_GetPointer(capsule, capsule_name);
    amplane_generator_free(host->generator);
    PyMem_Free(host);
}

/* Lets go of the interpreter's lock; or is false, with an exception set. */
static int begin_call(Host *host, PyObject *listener) {
    if (host->listener) {
        raise_error(&(amplane_error){
            .status = AMPLANE_ERROR_ARGUMENT,
            .message = "the generator is already at work, for another thread or this callback"});
        return 0;
    }
    host->listener = listener;
    host->caller = PyThreadState_Get();
    PyEval_SaveThread();
    return 1;
}

/* False, with an exception set, if the call has failed. */
static int end_call(Host *host, amplane_status status, const amplane_error *error) {
    PyEval_RestoreThread(host->caller);
    Host ended = *host;
    *host = (Host){.generator = host->generator};
    if (ended.type)
        PyErr_Restore(ended.type, ended.value, ended.traceback);
    else if (status != AMPLANE_OK)
        raise_error(error);
    return !PyErr_Occurred();
}

/* A signal's exception may be set already. */
static int has_failed(Host *host) {
    if (PyErr_Occurred() && !host->type)
        PyErr_Fetch(&host->type, &host->value, &host->traceback);
    PyErr_Clear();
    return host->type != NULL;
}

static int tell(Host *host, const char *method, const char *format, ...) {
    PyGILState_STATE lock = PyGILState_Ensure();
    if (!has_failed(host)) {
        va_list values;
        va_start(values, format);
        PyObject *arguments = Py_VaBuildValue(format, values);
        va_end(values);
        if (arguments)
            Py_XDECREF(PyObject_CallMethod(host->listener, method, "O", arguments));
        Py_XDECREF(arguments);
    }
    int result = has_failed(host);
    PyGILState_Release(lock);
    return result;
}

static void on_notice(void *host, amplane_notice_kind kind, const char *text) {
    tell(host, "on_notice", "(iy)", kind == AMPLANE_NOTICE_WARNING, text);
}

static int on_progress(void *host, amplane_generator_phase phase, double share) {
    return tell(host, "on_progress", "(id)", phase, share);
}

/* A copy of each array that is not null, by its name. */
static PyObject *arrays_object(void *context) {
    const amplane_events *events = context;
    size_t legs = (size_t)events->legs;
#define COLUMN(name, width)                                                                        \
    { #name, events->name, (width) * sizeof *events->name }
    const struct {
        const char *name;
        const void *data;
        size_t row_bytes;
    } columns[] = {
        COLUMN(pdg, legs),
        COLUMN(momenta, legs * 4),
        COLUMN(subprocess, 1),
        COLUMN(label, 1),
        COLUMN(weight, 1),
        COLUMN(alpha_s, 1),
        COLUMN(renormalisation_scale, 1),
        COLUMN(factorisation_scale, 1),
        COLUMN(helicities, legs),
        COLUMN(colour_tags, legs * 2),
        COLUMN(resonance_pdg, AMPLANE_MAX_RESONANCES),
        COLUMN(resonance_legs, AMPLANE_MAX_RESONANCES),
        COLUMN(volume, 1),
        COLUMN(weights, events->weight_count),
    };
#undef COLUMN
    PyObject *arrays = PyDict_New();
    for (size_t k = 0; arrays && k < sizeof columns / sizeof *columns; k++) {
        if (!columns[k].data)
            continue;
        PyObject *copy = PyByteArray_FromStringAndSize(
            columns[k].data, (Py_ssize_t)(events->count * columns[k].row_bytes));
        if (!copy || PyDict_SetItemString(arrays, columns[k].name, copy) < 0)
            Py_CLEAR(arrays);
        Py_XDECREF(copy);
    }
    return arrays;
}

static PyObject *rows_object(PyObject *(*row_object)(const void *items, size_t k),
                             const void *items, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t k = 0; list && k < count; k++) {
        PyObject *item = row_object(items, k);
        if (!item || PyList_SetItem(list, (Py_ssize_t)k, item) < 0)
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *weight_id_object(const void *ids, size_t k) {
    return text_object(((const char *const *)ids)[k]);
}

static PyObject *weight_ids_object(void *context) {
    const amplane_events *events = context;
    return rows_object(weight_id_object, (const void *)events->weight_ids, events->weight_count);
}

static int on_events(void *host, const amplane_events *events) {
    return tell(host, "on_events", "(iiO&O&)", events->legs, events->initial_legs, arrays_object,
                events, weight_ids_object, events);
}

static int cut(void *context, const amplane_events *points, uint8_t *keep) {
    Host *host = context;
    PyGILState_STATE lock = PyGILState_Ensure();
    if (!has_failed(host)) {
        PyObject *verdicts = PyObject_CallMethod(host->listener, "on_cut", "iiO&", points->legs,
                                                 points->initial_legs, arrays_object, points);
        const char *data;
        Py_ssize_t size;
        if (verdicts && PyArg_Parse(verdicts, "y#", &data, &size))
            memcpy(keep, data, Py_MIN((size_t)size, points->count));
        Py_XDECREF(verdicts);
    }
    int result = has_failed(host);
    PyGILState_Release(lock);
    return result;
}

static PyObject *new_host(Host **host) {
    *host = PyMem_Calloc(1, sizeof **host);
    PyObject *capsule = *host ? PyCapsule_New(*host, capsule_name, destroy) : PyErr_NoMemory();
    if (!capsule)
        PyMem_Free(*host);
    return capsule;
}

static PyObject *generator_create(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_options engine;
    amplane_generator_options options = {
        .size = sizeof options, .engine = &engine, .on_notice = on_notice};
    PyObject *listener, *settings, *model_object;
    amplane_model *model = NULL;
    const char *text;
    Py_ssize_t grids_size;
    long long events, train_for;
    unsigned long long seed;
    int has_cut, has_progress;
    if (!PyArg_ParseTuple(arguments, "OOzO&O!O&(LLKdd)ppO&z#(O&z)p", &listener, &model_object,
                          &text, to_path_or_null, &options.run_card, &PyTuple_Type, &settings,
                          to_options, &engine, &events, &train_for, &seed, &options.overweight,
                          &options.accuracy, &has_cut, &has_progress, to_path_or_null,
                          &options.grids, &options.grids_bytes, &grids_size, to_path_or_null,
                          &options.reweight_card, &options.polynomial, &options.wants_report) ||
        (model_object != Py_None && !to_model(model_object, &model)))
        return NULL;
    options.grids_size = (size_t)grids_size;
    options.train_for = train_for;
    options.keeps_tchannel_widths = engine.tchannel_widths == AMPLANE_TCHANNEL_WIDTHS_KEEP;
    options.events = events;
    options.seed = seed;
    options.cut = has_cut ? cut : NULL;
    options.on_progress = has_progress ? on_progress : NULL;

    Host *host;
    const char **list = list_settings(settings);
    PyObject *capsule = list ? new_host(&host) : NULL;
    if (capsule && begin_call(host, listener)) {
        options.settings = list;
        options.context = host;
        amplane_error error;
        if (!end_call(host,
                      amplane_generator_create(model, text, &options, &host->generator, &error),
                      &error))
            Py_CLEAR(capsule);
    }
    PyMem_Free(list);
    return capsule;
}

static PyObject *generator_inputs(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Host *host;
    amplane_generator_inputs inputs = {.size = sizeof inputs};
    amplane_model *model;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&", to_host, &host))
        return NULL;
    if (amplane_generator_describe(host->generator, &inputs, &error) ||
        amplane_model_copy(inputs.model, &model, &error))
        return raise_error(&error);
    return Py_BuildValue("NyiNi", adopt_model(model), amplane_model_name(inputs.model),
                         amplane_model_width_scheme(inputs.model), text_object(inputs.process),
                         inputs.keeps_tchannel_widths);
}

/* The width that the generator uses for each resonance of a decay chain, by its code. */
static PyObject *generator_widths(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Host *host;
    if (!PyArg_ParseTuple(arguments, "O&", to_host, &host))
        return NULL;
    const amplane_process *process = amplane_generator_process(host->generator);
    PyObject *widths = PyList_New(0);
    for (size_t index = 0; index < amplane_process_subprocess_count(process); index++) {
        amplane_propagator line = {.size = sizeof line};
        for (size_t k = 0; widths && !amplane_process_propagator(process, index, k, &line, NULL);
             k++) {
            if (!line.is_required)
                continue;
            PyObject *pair = Py_BuildValue("id", abs(line.pdg), line.width);
            if (!pair || PyList_Append(widths, pair) < 0)
                Py_CLEAR(widths);
            Py_XDECREF(pair);
        }
    }
    return widths;
}

static PyObject *contribution_object(const void *items, size_t k) {
    const amplane_contribution *item = (const amplane_contribution *)items + k;
    return Py_BuildValue("Niidd", text_object(item->name), item->label, item->subprocesses,
                         item->cross_section, item->error);
}

static PyObject *variation_object(const void *items, size_t k) {
    const amplane_variation *item = (const amplane_variation *)items + k;
    return Py_BuildValue("Ndddiid", text_object(item->id), item->mur, item->muf, item->alps,
                         item->dyn, item->pdf, item->cross_section);
}

static PyObject *uncertainty_object(const void *items, size_t k) {
    const amplane_uncertainty *item = (const amplane_uncertainty *)items + k;
    return Py_BuildValue("Nddd", text_object(item->name), item->cross_section, item->up,
                         item->down);
}

static PyObject *reweighted_object(const void *items, size_t k) {
    const amplane_reweighted *item = (const amplane_reweighted *)items + k;
    return Py_BuildValue("Ndd", text_object(item->id), item->cross_section, item->error);
}

static PyObject *generator_integrate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Host *host;
    PyObject *listener;
    amplane_generator_result result = {.size = sizeof result};
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&O", to_host, &host, &listener) ||
        !begin_call(host, listener) ||
        !end_call(host, amplane_generator_integrate(host->generator, &result, &error), &error))
        return NULL;
#define REAL(name) #name, result.name
#define COUNT(name) #name, (unsigned long long)result.name
    return Py_BuildValue(
        "{sd sd sd sd sd sK sK sK sK sK sK sK ss ss sN sN sN sN sN}", REAL(cross_section),
        REAL(error), REAL(efficiency), REAL(overweight), REAL(event_weight), COUNT(events),
        COUNT(negative_events), COUNT(overweight_events), COUNT(training_points),
        COUNT(integration_points), COUNT(seed), COUNT(threads), "backend",
        amplane_backend_name(result.backend), "unit", result.is_width ? "GeV" : "pb", "processes",
        rows_object(contribution_object, result.lines, result.line_count), "subprocesses",
        rows_object(contribution_object, result.parts, result.part_count), "variations",
        rows_object(variation_object, result.variations, result.variation_count), "uncertainties",
        rows_object(uncertainty_object, result.uncertainties, result.uncertainty_count),
        "reweighted", rows_object(reweighted_object, result.reweighted, result.reweighted_count));
#undef REAL
#undef COUNT
}

static PyObject *generator_run(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Host *host;
    PyObject *listener;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&O", to_host, &host, &listener) ||
        !begin_call(host, listener) ||
        !end_call(host, amplane_generator_run(host->generator, on_events, host, &error), &error))
        return NULL;
    return Py_BuildValue("");
}

static PyObject *write_with(amplane_status (*write)(amplane_generator *, const char *,
                                                    amplane_error *),
                            PyObject *arguments) {
    Host *host;
    PyObject *listener;
    const char *path;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&Oy", to_host, &host, &listener, &path) ||
        !begin_call(host, listener) ||
        !end_call(host, write(host->generator, path, &error), &error))
        return NULL;
    return Py_BuildValue("");
}

static PyObject *generator_write(PyObject *Py_UNUSED(module), PyObject *arguments) {
    return write_with(amplane_generator_write, arguments);
}

static PyObject *generator_save(PyObject *Py_UNUSED(module), PyObject *arguments) {
    return write_with(amplane_generator_save, arguments);
}

static PyObject *generator_grids(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Host *host;
    PyObject *listener;
    const void *bytes;
    size_t size;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&O", to_host, &host, &listener) ||
        !begin_call(host, listener) ||
        !end_call(host, amplane_generator_grids(host->generator, &bytes, &size, &error), &error))
        return NULL;
    return PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size);
}

static PyObject *generator_report(PyObject *Py_UNUSED(module), PyObject *arguments) {
    return write_with(amplane_generator_report, arguments);
}

static PyObject *generator_points(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Host *host;
    PyObject *listener;
    unsigned long long trials;
    unsigned stream;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&OKI", to_host, &host, &listener, &trials, &stream) ||
        !begin_call(host, listener) ||
        !end_call(
            host,
            amplane_generator_points(host->generator, trials, stream, on_events, host, &error),
            &error))
        return NULL;
    return Py_BuildValue("");
}

PyMethodDef generator_functions[] = {
    {"generator_create", generator_create, METH_VARARGS, NULL},
    {"generator_widths", generator_widths, METH_VARARGS, NULL},
    {"generator_integrate", generator_integrate, METH_VARARGS, NULL},
    {"generator_run", generator_run, METH_VARARGS, NULL},
    {"generator_write", generator_write, METH_VARARGS, NULL},
    {"generator_inputs", generator_inputs, METH_VARARGS, NULL},
    {"generator_save", generator_save, METH_VARARGS, NULL},
    {"generator_grids", generator_grids, METH_VARARGS, NULL},
    {"generator_report", generator_report, METH_VARARGS, NULL},
    {"generator_points", generator_points, METH_VARARGS, NULL},
    {0},
};
