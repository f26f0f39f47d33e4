/* amplane/model.h */
#include "binding.h"

static const char capsule_name[] = "amplane_model";

int to_model(PyObject *capsule, void *model) {
    return (*(amplane_model **)model = PyCapsule_GetPointer(capsule, capsule_name)) != NULL;
}

static void destroy(PyObject *capsule) {
    amplane_model_free(PyCapsule_GetPointer(capsule, capsule_name));
}

PyObject *adopt_model(amplane_model *model) {
    PyObject *capsule = PyCapsule_New(model, capsule_name, destroy);
    if (!capsule)
        amplane_model_free(model);
    return capsule;
}

static PyObject *model_load(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *name;
    int scheme;
    if (!PyArg_ParseTuple(arguments, "yi", &name, &scheme))
        return NULL;
    amplane_model *model;
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status =
        amplane_model_load_in_scheme(name, (amplane_width_scheme)scheme, &model, &error);
    PyEval_RestoreThread(thread);
    return status == AMPLANE_OK ? adopt_model(model) : raise_error(&error);
}

static PyObject *model_copy(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model, *copy;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&", to_model, &model))
        return NULL;
    amplane_status status = amplane_model_copy(model, &copy, &error);
    return status == AMPLANE_OK ? adopt_model(copy) : raise_error(&error);
}

static PyObject *model_read_card(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    const char *path;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&y", to_model, &model, &path))
        return NULL;
    return none_or_error(amplane_model_read_card(model, path, &error), &error);
}

static PyObject *model_parse_card(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    const char *text;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&s", to_model, &model, &text))
        return NULL;
    return none_or_error(amplane_model_parse_card(model, text, "card", &error), &error);
}

static PyObject *model_write_card(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    if (!PyArg_ParseTuple(arguments, "O&", to_model, &model))
        return NULL;
    size_t capacity = amplane_model_write_card(model, NULL, 0) + 1;
    char *text = PyMem_Malloc(capacity);
    if (!text)
        return PyErr_NoMemory();
    amplane_model_write_card(model, text, capacity);
    PyObject *card = text_object(text);
    PyMem_Free(text);
    return card;
}

static PyObject *model_set(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    const char *name;
    double value;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&sd", to_model, &model, &name, &value))
        return NULL;
    return none_or_error(amplane_model_set(model, name, value, &error), &error);
}

static PyObject *model_warning(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", to_model, &model, &index))
        return NULL;
    return text_object(amplane_model_warning(model, (size_t)index));
}

static PyObject *model_counts(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    if (!PyArg_ParseTuple(arguments, "O&", to_model, &model))
        return NULL;
    return Py_BuildValue("nn", (Py_ssize_t)amplane_model_parameter_count(model),
                         (Py_ssize_t)amplane_model_particle_count(model));
}

/* By name if one is given, and otherwise by index. */
static PyObject *model_parameter(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    Py_ssize_t index;
    const char *name = NULL;
    if (!PyArg_ParseTuple(arguments, "O&n|s", to_model, &model, &index, &name))
        return NULL;
    amplane_parameter found = {.size = sizeof found};
    amplane_error error;
    if (name ? amplane_model_find_parameter(model, name, &found, &error)
             : amplane_model_parameter(model, (size_t)index, &found, &error))
        return raise_error(&error);
    return Py_BuildValue("NNddii", text_object(found.name), text_object(found.entry), found.real,
                         found.imaginary, found.kind, found.auto_bodies);
}

static PyObject *model_particle(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", to_model, &model, &index))
        return NULL;
    amplane_particle found = {.size = sizeof found};
    amplane_error error;
    if (amplane_model_particle(model, (size_t)index, &found, &error))
        return raise_error(&error);
    return Py_BuildValue("NNidddii", text_object(found.name), text_object(found.antiname),
                         found.pdg, found.mass, found.width, found.charge, found.spin,
                         found.colour);
}

/* A failure leaves its exception set, and ends the listing. */
static void add_listing(const amplane_model_listing *listing, void *pairs) {
    for (size_t k = 0; k < listing->restriction_count && !PyErr_Occurred(); k++) {
        PyObject *pair = Py_BuildValue("yy", listing->name, listing->restrictions[k]);
        if (pair)
            PyList_Append(pairs, pair);
        Py_XDECREF(pair);
    }
}

/* Pairs of a model and one of its restrictions. */
static PyObject *model_list(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    PyObject *pairs = PyList_New(0);
    amplane_error error;
    if (pairs && amplane_model_list(add_listing, pairs, &error))
        raise_error(&error);
    if (PyErr_Occurred())
        Py_CLEAR(pairs);
    return pairs;
}

PyMethodDef model_functions[] = {
    {"model_list", model_list, METH_NOARGS, NULL},
    {"model_load", model_load, METH_VARARGS, NULL},
    {"model_copy", model_copy, METH_VARARGS, NULL},
    {"model_read_card", model_read_card, METH_VARARGS, NULL},
    {"model_parse_card", model_parse_card, METH_VARARGS, NULL},
    {"model_write_card", model_write_card, METH_VARARGS, NULL},
    {"model_set", model_set, METH_VARARGS, NULL},
    {"model_warning", model_warning, METH_VARARGS, NULL},
    {"model_counts", model_counts, METH_VARARGS, NULL},
    {"model_parameter", model_parameter, METH_VARARGS, NULL},
    {"model_particle", model_particle, METH_VARARGS, NULL},
    {0},
};
