/* amplane/widths.h */
#include "binding.h"

static PyObject *model_set_auto(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    const char *name;
    int bodies;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&si", to_model, &model, &name, &bodies))
        return NULL;
    return none_or_error(amplane_model_set_auto(model, name, bodies, &error), &error);
}

static PyObject *model_freeze_widths(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&", to_model, &model))
        return NULL;
    return none_or_error(amplane_model_freeze_widths(model, &error), &error);
}

/* The channels come as the bytes of their structs. */
static PyObject *model_decays(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_model *model;
    int pdg, bodies;
    if (!PyArg_ParseTuple(arguments, "O&ii", to_model, &model, &pdg, &bodies))
        return NULL;
    amplane_decays decays = {.size = sizeof decays};
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status = amplane_model_decays(model, pdg, bodies, &decays, &error);
    PyEval_RestoreThread(thread);
    if (status != AMPLANE_OK)
        return raise_error(&error);
    const Py_ssize_t size = (Py_ssize_t)(decays.channel_count * sizeof *decays.channels);
    return Py_BuildValue("ddNN", decays.width, decays.alpha_s,
                         PyBytes_FromStringAndSize((const char *)decays.channels, size),
                         text_object(decays.warning));
}

PyMethodDef widths_functions[] = {
    {"model_set_auto", model_set_auto, METH_VARARGS, NULL},
    {"model_freeze_widths", model_freeze_widths, METH_VARARGS, NULL},
    {"model_decays", model_decays, METH_VARARGS, NULL},
    {0},
};
