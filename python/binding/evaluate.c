/* amplane/evaluate.h. An array comes as a capsule: NumPy's array interface on the host, and DLPack
 * on the device. The caller in Python keeps the arrays alive, and has checked those of a batch. */
#include "binding.h"

/* NumPy's PyArrayInterface, as far as it is read. Strides count bytes. */
typedef struct {
    int two, rank;
    char kind;
    int item_bytes, flags;
    const Py_intptr_t *shape, *strides;
    char *data;
} HostArray;

enum { HOST_ALIGNED = 0x100, HOST_NATIVE = 0x200 };

/* DLPack's DLTensor. Strides count elements, and may be null for a dense array. */
typedef struct {
    char *data;
    int32_t device_type, device, rank;
    uint8_t kind, item_bits;
    uint16_t item_lanes;
    const int64_t *shape, *strides;
    uint64_t offset;
} DeviceArray;

typedef struct {
    char *data;
    size_t item_bytes;
    ptrdiff_t shape[3], strides[3]; /* of the first axes; strides count elements */
} View;

static int view_host_array(PyObject *capsule, View *view) {
    const HostArray *array = PyCapsule_GetPointer(capsule, NULL);
    if (!array)
        return 0;
    *view = (View){.data = array->data, .item_bytes = (size_t)array->item_bytes};
    for (int axis = 0; axis < Py_MIN(array->rank, 3); axis++) {
        view->shape[axis] = array->shape[axis];
        view->strides[axis] = array->strides[axis] / array->item_bytes;
    }
    return 1;
}

static int view_device_array(PyObject *capsule, View *view) {
    const DeviceArray *array = PyCapsule_GetPointer(capsule, "dltensor");
    if (!array)
        return 0;
    *view = (View){.data = array->data + array->offset, .item_bytes = array->item_bits / 8U};
    ptrdiff_t dense = 1;
    for (int axis = array->rank - 1; axis >= 0; dense *= array->shape[axis--])
        if (axis < 3) {
            view->shape[axis] = array->shape[axis];
            view->strides[axis] = array->strides ? array->strides[axis] : dense;
        }
    return 1;
}

static int set_momenta(amplane_batch *batch, const View *view) {
    batch->momenta = view->data;
    batch->momenta_precision =
        view->item_bytes == sizeof(float) ? AMPLANE_PRECISION_SINGLE : AMPLANE_PRECISION_DOUBLE;
    batch->count = (size_t)view->shape[0];
    batch->legs = (int32_t)Py_MIN(view->shape[1], INT32_MAX);
    batch->event_stride = view->strides[0];
    batch->leg_stride = view->strides[1];
    batch->component_stride = view->strides[2];
    /* The library would take three zero strides for a dense array. */
    if (batch->count && !batch->event_stride && !batch->leg_stride && !batch->component_stride)
        return raise_error(&(amplane_error){.status = AMPLANE_ERROR_ARGUMENT,
                                            .message = "the momenta are one number, broadcast"}) !=
               NULL;
    return 1;
}

static int set_array(amplane_batch *batch, PyObject *name, PyObject *capsule) {
    View view;
    if (!(batch->memory == AMPLANE_MEMORY_DEVICE ? view_device_array(capsule, &view)
                                                 : view_host_array(capsule, &view)))
        return 0;
    if (PyUnicode_CompareWithASCIIString(name, "momenta") == 0)
        return set_momenta(batch, &view);
    const amplane_array *array;
    for (size_t k = 0; (array = amplane_batch_array(k)); k++) {
        if (PyUnicode_CompareWithASCIIString(name, array->name) != 0)
            continue;
        memcpy((char *)batch + array->offset, &view.data, sizeof view.data);
        if (*array->shape == 'm')
            batch->flow_mask_count = (size_t)view.shape[0];
        return 1;
    }
    PyErr_SetObject(PyExc_KeyError, name);
    return 0;
}

static int is_named(PyObject *name, const char *wanted) {
    return PyUnicode_CompareWithASCIIString(name, wanted) == 0;
}

/* Copies as many of the numbers in `bytes` as fit, and returns how many there are. */
static int32_t copy_numbers(int32_t *to, size_t room, PyObject *bytes) {
    Py_ssize_t size = PyBytes_Size(bytes);
    if (size > 0)
        memcpy(to, PyBytes_AsString(bytes), Py_MIN(room, (size_t)size));
    return (int32_t)(size / (Py_ssize_t)sizeof *to);
}

/* A member that is no array: a number, or a list of them as bytes. */
static int set_member(amplane_batch *batch, PyObject *name, PyObject *value) {
    if (is_named(name, "inputs")) {
        batch->inputs = (const void *)PyBytes_AsString(value);
        batch->input_count = (int32_t)((size_t)PyBytes_Size(value) / sizeof(int32_t));
    } else if (is_named(name, "diagram_groups")) {
        batch->diagram_groups = (const void *)PyBytes_AsString(value);
        batch->diagram_count = (int32_t)((size_t)PyBytes_Size(value) / sizeof(int32_t));
    } else if (is_named(name, "polynomial_degree"))
        batch->polynomial_degree = (int32_t)PyLong_AsLong(value);
    else if (is_named(name, "spin_legs"))
        batch->spin_leg_count = copy_numbers(batch->spin_legs, sizeof batch->spin_legs, value);
    else if (is_named(name, "pair_legs"))
        copy_numbers(batch->pair_legs, sizeof batch->pair_legs, value);
    else if (is_named(name, "spin_state_count"))
        batch->spin_state_count = (int32_t)PyLong_AsLong(value);
    else if (is_named(name, "tensor_leg"))
        batch->tensor_leg = (int32_t)PyLong_AsLong(value);
    else
        PyErr_SetObject(PyExc_KeyError, name);
    return !PyErr_Occurred();
}

static PyObject *run(const amplane_process *process, const amplane_batch *batch) {
    amplane_error error;
    PyThreadState *thread = PyEval_SaveThread();
    amplane_status status = amplane_evaluate(process, batch, &error);
    PyEval_RestoreThread(thread);
    return none_or_error(status, &error);
}

static PyObject *evaluate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    amplane_batch batch = {.size = sizeof batch};
    PyObject *arrays, *stream, *settings, *name, *value;
    if (!PyArg_ParseTuple(arguments, "O&iO!OO!", to_process, &process, &batch.subprocess,
                          &PyDict_Type, &arrays, &stream, &PyDict_Type, &settings))
        return NULL;
    if (stream != Py_None) {
        batch.memory = AMPLANE_MEMORY_DEVICE;
        batch.stream = PyLong_AsVoidPtr(stream);
        if (PyErr_Occurred())
            return NULL;
    }
    for (Py_ssize_t position = 0; PyDict_Next(arrays, &position, &name, &value);)
        if (!set_array(&batch, name, value))
            return NULL;
    for (Py_ssize_t position = 0; PyDict_Next(settings, &position, &name, &value);)
        if (!set_member(&batch, name, value))
            return NULL;
    return run(process, &batch);
}

static int is_one_event(const HostArray *array) {
    int rank = array->rank, flags = HOST_ALIGNED | HOST_NATIVE;
    return array->kind == 'f' && array->item_bytes == sizeof(double) &&
           (array->flags & flags) == flags && (rank == 2 || (rank == 3 && array->shape[0] == 1)) &&
           array->shape[rank - 2] > 0 && array->shape[rank - 1] == 4 && array->strides[rank - 1];
}

/* Setting up a batch in Python takes longer than a small process's event. This returns the checked
 * value of one event in double precision, and None for any other array. */
static PyObject *evaluate_one(PyObject *Py_UNUSED(module), PyObject *arguments) {
    amplane_process *process;
    PyObject *capsule;
    double value, alpha_s;
    int32_t status;
    amplane_batch batch = {
        .size = sizeof batch, .count = 1, .values = &value, .event_status = &status};
    if (!PyArg_ParseTuple(arguments, "O&iO|d", to_process, &process, &batch.subprocess, &capsule,
                          &alpha_s))
        return NULL;
    const HostArray *array = PyCapsule_GetPointer(capsule, NULL);
    if (!array || !is_one_event(array))
        return array ? Py_BuildValue("") : NULL;

    batch.alpha_s = PyTuple_Size(arguments) == 4 ? &alpha_s : NULL;
    batch.momenta = array->data;
    batch.legs = (int32_t)Py_MIN(array->shape[array->rank - 2], INT32_MAX);
    batch.leg_stride = array->strides[array->rank - 2] / array->item_bytes;
    batch.component_stride = array->strides[array->rank - 1] / array->item_bytes;
    PyObject *done = run(process, &batch);
    Py_XDECREF(done);
    return done ? PyFloat_FromDouble(value) : NULL;
}

static PyObject *batch_array(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "n", &index))
        return NULL;
    const amplane_array *array = amplane_batch_array((size_t)index);
    return array ? Py_BuildValue("sss", array->name, array->element, array->shape)
                 : Py_BuildValue("");
}

PyMethodDef evaluate_functions[] = {
    {"batch_array", batch_array, METH_VARARGS, NULL},
    {"evaluate", evaluate, METH_VARARGS, NULL},
    {"evaluate_one", evaluate_one, METH_VARARGS, NULL},
    {0},
};
