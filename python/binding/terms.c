/* amplane/terms.h. Lists of numbers travel as bytes. */
#include "binding.h"

static PyObject *process_find_input(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    const char *name;
    if (!PyArg_ParseTuple(arguments, "O&s", to_process, &process, &name))
        return NULL;
    int32_t input;
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status = amplane_process_find_input(process, name, &input, &error);
    PyEval_RestoreThread(thread);
    return status == AMPLANE_OK ? PyLong_FromLong(input) : raise_error(&error);
}

/* The degree, and the number of coefficients. */
static PyObject *process_polynomial(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    const void *inputs;
    Py_ssize_t bytes;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_process, &process, &inputs, &bytes))
        return NULL;
    int32_t degree, count = (int32_t)((size_t)bytes / sizeof(int32_t));
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status =
        amplane_process_polynomial_degree(process, inputs, count, &degree, &error);
    PyEval_RestoreThread(thread);
    return status == AMPLANE_OK
               ? Py_BuildValue("in", degree, (Py_ssize_t)amplane_polynomial_size(count, degree))
               : raise_error(&error);
}

static amplane_status list_diagrams(const amplane_process *process, Py_ssize_t subprocess,
                                    size_t *count, void *propagators, amplane_error *error) {
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status =
        amplane_process_diagrams(process, (size_t)subprocess, count, propagators, *count, error);
    PyEval_RestoreThread(thread);
    return status;
}

/* Their number, and their propagators. */
static PyObject *process_diagrams(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", to_process, &process, &index))
        return NULL;
    size_t count = 0;
    amplane_error error;
    amplane_subprocess subprocess = {.size = sizeof subprocess};
    if (amplane_process_subprocess(process, (size_t)index, &subprocess, &error) != AMPLANE_OK ||
        list_diagrams(process, index, &count, NULL, &error) != AMPLANE_OK)
        return raise_error(&error);
    PyObject *propagators = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(count * sizeof(uint32_t)) *
                                                                (subprocess.legs - 3));
    if (!propagators)
        return NULL;
    if (list_diagrams(process, index, &count, PyBytes_AsString(propagators), &error) == AMPLANE_OK)
        return Py_BuildValue("nN", (Py_ssize_t)count, propagators);
    Py_DECREF(propagators);
    return raise_error(&error);
}

PyMethodDef terms_functions[] = {
    {"process_find_input", process_find_input, METH_VARARGS, NULL},
    {"process_polynomial", process_polynomial, METH_VARARGS, NULL},
    {"process_diagrams", process_diagrams, METH_VARARGS, NULL},
    {0},
};
