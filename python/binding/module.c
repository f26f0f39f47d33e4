#include "binding.h"

PyObject *text_object(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                : Py_BuildValue("");
}

PyObject *raise_error(const amplane_error *error) {
    if (PyErr_Occurred())
        return NULL;
    PyObject *errors = PyImport_ImportModule("amplane._errors");
    PyObject *exception =
        errors ? PyObject_CallMethod(errors, "from_library", "iy(HHH)KKi", error->status,
                                     error->message, error->cause_start, error->file_start,
                                     error->file_length, (unsigned long long)error->line,
                                     (unsigned long long)error->event, error->remedy)
               : NULL;
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    Py_XDECREF(errors);
    return NULL;
}

PyObject *none_or_error(amplane_status status, const amplane_error *error) {
    return status == AMPLANE_OK ? Py_BuildValue("") : raise_error(error);
}

int to_path_or_null(PyObject *object, void *path) {
    *(const char **)path = NULL;
    return object == Py_None || PyArg_Parse(object, "y", path);
}

const char **list_settings(PyObject *tuple) {
    Py_ssize_t count = PyTuple_Size(tuple);
    const char **settings = PyMem_Calloc((size_t)count + 1, sizeof *settings);
    if (!settings)
        PyErr_NoMemory();
    for (Py_ssize_t k = 0; settings && k < count; k++)
        if (!PyArg_Parse(PyTuple_GetItem(tuple, k), "s", &settings[k])) {
            PyMem_Free(settings);
            return NULL;
        }
    return settings;
}

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "amplane._core"};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddFunctions(module, model_functions) < 0 ||
                   PyModule_AddFunctions(module, process_functions) < 0 ||
                   PyModule_AddFunctions(module, evaluate_functions) < 0 ||
                   PyModule_AddFunctions(module, sample_functions) < 0 ||
                   PyModule_AddFunctions(module, generator_functions) < 0 ||
                   PyModule_AddFunctions(module, terms_functions) < 0 ||
                   PyModule_AddFunctions(module, widths_functions) < 0 ||
                   PyModule_AddStringConstant(module, "version", amplane_version()) < 0))
        Py_CLEAR(module);
    return module;
}
