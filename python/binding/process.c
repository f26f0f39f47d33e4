/* amplane/process.h */
#include "binding.h"

#include <time.h>

static const char capsule_name[] = "amplane_process";

int to_process(PyObject *capsule, void *process) {
    return (*(amplane_process **)process = PyCapsule_GetPointer(capsule, capsule_name)) != NULL;
}

/* Runs Python's signal handlers, and is true once one has raised. Taking the interpreter's lock can
 * mean waiting for another thread, so that happens only 20 times a second. */
static int has_raised(void *Py_UNUSED(context)) {
    static _Thread_local long long last_turn;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    long long turn = 20LL * now.tv_sec + now.tv_nsec / 50000000;
    if (turn == last_turn)
        return 0;
    PyGILState_STATE lock = PyGILState_Ensure();
    int result = PyErr_Occurred() || PyErr_CheckSignals() < 0;
    PyGILState_Release(lock);
    last_turn = result ? 0 : turn;
    return result;
}

int to_options(PyObject *tuple, void *options) {
    int backend, precision, widths, off_shell, threads, device;
    double bwcutoff = 0; /* which a pickled Sample may lack */
    if (!PyArg_ParseTuple(tuple, "iiiiii|d", &backend, &precision, &widths, &off_shell, &threads,
                          &device, &bwcutoff))
        return 0;
    *(amplane_options *)options = (amplane_options){
        .size = sizeof(amplane_options),
        .backend = (amplane_backend)backend,
        .precision = (amplane_precision)precision,
        .tchannel_widths = (amplane_tchannel_widths)widths,
        .off_shell = (amplane_off_shell)off_shell,
        .threads = threads,
        .device = device,
        .is_interrupted = has_raised,
        .bwcutoff = bwcutoff,
    };
    return 1;
}

static void destroy(PyObject *capsule) {
    amplane_process_free(PyCapsule_GetPointer(capsule, capsule_name));
}

static PyObject *adopt(amplane_process *process) {
    PyObject *capsule = PyCapsule_New(process, capsule_name, destroy);
    if (!capsule)
        amplane_process_free(process);
    return capsule;
}

static PyObject *backend_name(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int backend;
    if (!PyArg_ParseTuple(arguments, "i", &backend))
        return NULL;
    return text_object(amplane_backend_name((amplane_backend)backend));
}

static PyObject *backend_obstacle(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int backend;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "i", &backend))
        return NULL;
    amplane_status status = amplane_backend_check((amplane_backend)backend, &error);
    return text_object(status == AMPLANE_OK ? NULL : error.message);
}

static PyObject *process_create(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    const char *text;
    amplane_options options;
    if (!PyArg_ParseTuple(arguments, "O&sO&", to_model, &model, &text, to_options, &options))
        return NULL;
    amplane_process *process;
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status = amplane_process_create(model, text, &options, &process, &error);
    PyEval_RestoreThread(thread);
    return status == AMPLANE_OK ? adopt(process) : raise_error(&error);
}

static PyObject *process_rebind(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *source, *process;
    amplane_model *model;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_process, &source, to_model, &model))
        return NULL;
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status = amplane_process_rebind(source, model, &process, &error);
    PyEval_RestoreThread(thread);
    return status == AMPLANE_OK ? adopt(process) : raise_error(&error);
}

static PyObject *process_warning(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", to_process, &process, &index))
        return NULL;
    return text_object(amplane_process_warning(process, (size_t)index));
}

/* The back end and the thread count as resolved, and the number of subprocesses. */
static PyObject *process_facts(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    if (!PyArg_ParseTuple(arguments, "O&", to_process, &process))
        return NULL;
    amplane_options options = {.size = sizeof options};
    amplane_error error;
    if (amplane_process_options(process, &options, &error))
        return raise_error(&error);
    return Py_BuildValue("sin", amplane_backend_name(options.backend), options.threads,
                         (Py_ssize_t)amplane_process_subprocess_count(process));
}

static PyObject *bytes_object(const void *data, size_t size) {
    return PyBytes_FromStringAndSize(data, (Py_ssize_t)size);
}

static PyObject *process_dependencies(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    amplane_model *model;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_process, &process, to_model, &model))
        return NULL;
    size_t count = amplane_model_parameter_count(model);
    uint8_t *depends = PyMem_Malloc(count);
    if (!depends)
        return PyErr_NoMemory();
    amplane_error error;
    PyObject *result = amplane_process_dependencies(process, depends, count, &error)
                           ? raise_error(&error)
                           : bytes_object(depends, count);
    PyMem_Free(depends);
    return result;
}

static PyObject *process_subprocess(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", to_process, &process, &index))
        return NULL;
    amplane_subprocess found = {.size = sizeof found};
    amplane_error error;
    if (amplane_process_subprocess(process, (size_t)index, &found, &error))
        return raise_error(&error);
    size_t legs = (size_t)found.legs, rows = (size_t)found.helicity_count;
    size_t tags = (size_t)found.flow_count * legs * 2;
    return Py_BuildValue(
        "(NNiiidnnNN)NNNNN", text_object(found.name), text_object(found.orders), found.initial_legs,
        found.label, found.plan, found.operations, (Py_ssize_t)found.scratch_bytes,
        (Py_ssize_t)found.program_bytes, PyBool_FromLong(found.has_mirror),
        PyBool_FromLong(found.is_interference), bytes_object(found.pdg, legs * sizeof *found.pdg),
        bytes_object(found.masses, legs * sizeof *found.masses),
        bytes_object(found.helicities, rows * legs), bytes_object(found.contributes, rows),
        bytes_object(found.colour_tags, tags * sizeof *found.colour_tags));
}

static PyObject *process_show(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    Py_ssize_t index;
    int stage;
    if (!PyArg_ParseTuple(arguments, "O&ni", to_process, &process, &index, &stage))
        return NULL;
    size_t length;
    amplane_error error;
    if (amplane_process_show(process, (size_t)index, stage, NULL, 0, &length, &error))
        return raise_error(&error);
    char *text = PyMem_Malloc(length + 1);
    if (!text)
        return PyErr_NoMemory();
    PyObject *result =
        amplane_process_show(process, (size_t)index, stage, text, length + 1, NULL, &error)
            ? raise_error(&error)
            : text_object(text);
    PyMem_Free(text);
    return result;
}

/* Takes the codes, and returns the order, as the bytes of int32 arrays. */
static PyObject *process_match(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    const char *pdg;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_process, &process, &pdg, &size))
        return NULL;
    int32_t legs = (int32_t)(Py_MIN(size, INT32_MAX) / (Py_ssize_t)sizeof(int32_t));
    int32_t *order = PyMem_Calloc((size_t)legs, sizeof *order);
    if (!order)
        return PyErr_NoMemory();
    size_t index;
    amplane_error error;
    PyObject *result =
        amplane_process_match(process, (const int32_t *)pdg, legs, &index, order, &error)
            ? raise_error(&error)
            : Py_BuildValue("nN", (Py_ssize_t)index,
                            bytes_object(order, (size_t)legs * sizeof *order));
    PyMem_Free(order);
    return result;
}

PyMethodDef process_functions[] = {
    {"backend_name", backend_name, METH_VARARGS, NULL},
    {"backend_obstacle", backend_obstacle, METH_VARARGS, NULL},
    {"process_create", process_create, METH_VARARGS, NULL},
    {"process_rebind", process_rebind, METH_VARARGS, NULL},
    {"process_warning", process_warning, METH_VARARGS, NULL},
    {"process_facts", process_facts, METH_VARARGS, NULL},
    {"process_dependencies", process_dependencies, METH_VARARGS, NULL},
    {"process_subprocess", process_subprocess, METH_VARARGS, NULL},
    {"process_show", process_show, METH_VARARGS, NULL},
    {"process_match", process_match, METH_VARARGS, NULL},
    {0},
};
