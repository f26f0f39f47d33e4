/* amplane._core: the C interface, function for function. It keeps to Python's stable ABI, so one
 * build serves every version from 3.9 on. Handles travel as capsules and structs as tuples; the
 * classes that users see are written in Python. */
#ifndef AMPLANE_PYTHON_BINDING_H
#define AMPLANE_PYTHON_BINDING_H

#define Py_LIMITED_API 0x03090000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <amplane/amplane.h>

extern PyMethodDef model_functions[], process_functions[], evaluate_functions[], sample_functions[],
    generator_functions[], terms_functions[], widths_functions[];

/* Sets the exception that suits the error, unless a signal has set one, and returns null. */
PyObject *raise_error(const amplane_error *error);
PyObject *none_or_error(amplane_status status, const amplane_error *error);

/* None for null. Text from users' files need not be UTF-8. */
PyObject *text_object(const char *text);

/* A capsule that owns the model. */
PyObject *adopt_model(amplane_model *model);

/* Converters for PyArg_ParseTuple's "O&". */
int to_model(PyObject *capsule, void *model);
int to_process(PyObject *capsule, void *process);
int to_options(PyObject *tuple, void *options);
int to_path_or_null(PyObject *object, void *path);

/* A null-terminated list, for PyMem_Free, that borrows its strings from the tuple. */
const char **list_settings(PyObject *tuple);

#endif
