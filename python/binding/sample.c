/* amplane/reweight.h. The callbacks go to the methods of a listener. */
#include "binding.h"

#include <stdarg.h>

/* Takes the interpreter's lock for the call. An exception, also that of a signal, stays set and
 * ends the job. */
static int tell(PyObject *listener, const char *method, const char *format, ...) {
    PyGILState_STATE lock = PyGILState_Ensure();
    if (!PyErr_Occurred()) {
        va_list values;
        va_start(values, format);
        PyObject *arguments = Py_VaBuildValue(format, values);
        va_end(values);
        if (arguments)
            Py_XDECREF(PyObject_CallMethod(listener, method, "O", arguments));
        Py_XDECREF(arguments);
    }
    int has_failed = PyErr_Occurred() != NULL;
    PyGILState_Release(lock);
    return has_failed;
}

static void on_notice(void *listener, amplane_notice_kind kind, const char *text) {
    tell(listener, "on_notice", "(iy)", kind == AMPLANE_NOTICE_WARNING, text);
}

static int on_progress(void *listener, uint64_t events, double share) {
    return tell(listener, "on_progress", "(Kd)", (unsigned long long)events, share);
}

static int on_values(void *listener, const double *values, size_t count) {
    return tell(listener, "on_values", "(y#)", values, (Py_ssize_t)(count * sizeof *values));
}

/* Hands on a copy of the struct, which summary_read and summary_add take. */
static int on_summary(void *listener, const amplane_weight_summary *summary) {
    return tell(listener, "on_summary", "(yy#)", summary->id, summary, (Py_ssize_t)sizeof *summary);
}

static int on_event(void *listener, const amplane_sample_event *event) {
    const Py_ssize_t count = (Py_ssize_t)event->particle_count, real = sizeof(double);
    return tell(listener, "on_event", "(y#y#dy#)", event->codes,
                2 * count * (Py_ssize_t)sizeof(int32_t), event->momenta, 4 * count * real,
                event->weight, event->coefficients, (Py_ssize_t)event->coefficient_count * real);
}

/* Reweights if there is an output or a polynomial, and otherwise evaluates. */
static PyObject *sample_run(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_options engine;
    amplane_sample_options options = {.size = sizeof options,
                                      .engine = &engine,
                                      .on_notice = on_notice,
                                      .on_progress = on_progress,
                                      .on_values = on_values,
                                      .on_summary = on_summary};
    const char *path, *reweight_card, *output;
    int helicity, frame, off_shell, widths;
    PyObject *listener, *settings;
    if (!PyArg_ParseTuple(arguments, "OyO&zO&(O&O&zO!)O&(iiii)(pppp)", &listener, &path,
                          to_path_or_null, &reweight_card, &options.polynomial, to_path_or_null,
                          &output, to_path_or_null, &options.model, to_path_or_null, &options.card,
                          &options.process, &PyTuple_Type, &settings, to_options, &engine,
                          &helicity, &frame, &off_shell, &widths, &options.may_use_gpu,
                          &options.replace_weights, &options.reuse_output,
                          &options.keeps_tchannel_widths))
        return NULL;
    options.context = listener;
    options.on_event = output ? NULL : on_event;
    options.helicity = (amplane_sample_helicity)helicity;
    options.frame = (amplane_sample_frame)frame;
    options.widths = (amplane_sample_widths)widths;
    options.off_shell = (amplane_sample_off_shell)off_shell;
    const char **list = list_settings(settings);
    if (!list)
        return NULL;
    options.settings = list;

    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status =
        output || options.polynomial
            ? amplane_sample_reweight(path, reweight_card, output, &options, &error)
            : amplane_sample_evaluate(path, &options, &error);
    PyEval_RestoreThread(thread);
    PyMem_Free(list);
    return PyErr_Occurred() ? NULL : none_or_error(status, &error);
}

static int to_summary(PyObject *bytes, void *result) {
    amplane_weight_summary *summary = result;
    const char *data;
    Py_ssize_t size;
    if (!PyArg_Parse(bytes, "y#", &data, &size))
        return 0;
    *summary = (amplane_weight_summary){0};
    memcpy(summary, data, Py_MIN((size_t)size, sizeof *summary));
    summary->size = sizeof *summary;
    summary->id = NULL;
    return 1;
}

static PyObject *summary_read(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_weight_summary summary;
    if (!PyArg_ParseTuple(arguments, "O&", to_summary, &summary))
        return NULL;
    return Py_BuildValue("dddddKNNy#", summary.cross_section, summary.cross_section_error,
                         summary.ratio, summary.ratio_error, summary.effective_events,
                         (unsigned long long)summary.events, PyBool_FromLong(summary.is_collapsed),
                         PyBool_FromLong(summary.is_reused), &summary, (Py_ssize_t)sizeof summary);
}

static PyObject *summary_add(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_weight_summary total, part;
    amplane_error error;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_summary, &total, to_summary, &part))
        return NULL;
    if (amplane_weight_summary_add(&total, &part, &error))
        return raise_error(&error);
    return Py_BuildValue("y#", &total, (Py_ssize_t)sizeof total);
}

PyMethodDef sample_functions[] = {
    {"sample_run", sample_run, METH_VARARGS, NULL},
    {"summary_read", summary_read, METH_VARARGS, NULL},
    {"summary_add", summary_add, METH_VARARGS, NULL},
    {0},
};
