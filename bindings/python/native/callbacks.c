/* The engine calling Python. An exception cannot pass through the engine, so it waits in the family until the engine
 * has returned. */
#include "native.h"

void tw_py_raise_again(PyObject *exception) {
  PyErr_Restore(Py_NewRef((PyObject *)Py_TYPE(exception)), Py_NewRef(exception), PyException_GetTraceback(exception));
}

/* Moves the current exception into the family. The engine may get over a handler's error, but never over one that is
 * meant to stop the program, such as KeyboardInterrupt. */
static void keep_exception(tw_py_family *family, bool is_of_handler) {
  PyObject *type, *exception, *traceback, *earlier = family->raised;
  PyErr_Fetch(&type, &exception, &traceback);
  PyErr_NormalizeException(&type, &exception, &traceback);
  if (traceback) PyException_SetTraceback(exception, traceback);
  family->raised = exception;
  family->must_raise |= !is_of_handler || !PyErr_GivenExceptionMatches(type, PyExc_Exception);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  Py_XDECREF(earlier);
}

/* ---- Readers ---- */

static bool send_pieces(PyObject *pieces, tw_sink sink) {
  for (Py_ssize_t index = 0; index < PyList_Size(pieces); index++) {
    char *bytes;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(PyList_GetItem(pieces, index), &bytes, &length) < 0) return false;
    if (!sink.write(sink.user, bytes, (size_t)length)) break;
  }
  return true;
}

/* The reader gives a list of bytes to send, or else the reason that there are none, as bytes. This gives the reason. */
static const char *ask_reader(tw_py_family *family, const char *question, const char *path, tw_sink sink) {
  const char *reason = "the reader raised an exception";
  PyGILState_STATE gil = PyGILState_Ensure();
  if (!family->must_raise) {
    PyObject *answer = PyObject_CallFunction(family->reader, "sN", question, tw_py_from_text(path));
    if (answer && PyList_Check(answer)) {
      if (send_pieces(answer, sink)) reason = NULL;
    } else if (answer && PyBytes_AsString(answer)) {
      Py_XDECREF(family->read_failure);
      family->read_failure = Py_NewRef(answer);
      reason = PyBytes_AsString(answer);
    }
    if (PyErr_Occurred()) keep_exception(family, false);
    Py_XDECREF(answer);
  }
  PyGILState_Release(gil);
  return reason;
}

static const char *read_file(void *family, const char *path, tw_sink sink) {
  return ask_reader(family, "read", path, sink);
}

static bool list_folder(void *family, const char *path, tw_sink sink) {
  return !ask_reader(family, "list", path, sink);
}

static void stamp_file(void *family, const char *path, tw_sink sink) { ask_reader(family, "stamp", path, sink); }

tw_callbacks tw_py_reader_callbacks(tw_py_family *family) {
  if (!family->reader) return (tw_callbacks){0};
  return (tw_callbacks){.reader = {read_file, list_folder, family}, .stamp = stamp_file};
}

/* ---- Output and progress ---- */

/* Takes what a callback gave, or NULL if it raised. */
static bool may_go_on(tw_py_family *family, PyObject *answer) {
  bool goes_on = answer && answer != Py_False;
  if (!answer) keep_exception(family, false);
  Py_XDECREF(answer);
  return goes_on;
}

static bool write_bytes(void *user, const char *bytes, size_t length) {
  tw_py_family *family = user;
  PyGILState_STATE gil = PyGILState_Ensure();
  bool goes_on =
      !family->must_raise && may_go_on(family, PyObject_CallFunction(family->write, "y#", bytes, (Py_ssize_t)length));
  PyGILState_Release(gil);
  return goes_on;
}

/* This is where Ctrl-C is noticed. */
static PyObject *call_progress(PyObject *progress, double count) {
  if (PyErr_CheckSignals() < 0) return NULL;
  return progress == Py_None ? Py_NewRef(Py_None) : PyObject_CallFunction(progress, "N", PyLong_FromDouble(count));
}

static bool report_progress(void *user, double count) {
  tw_py_family *family = user;
  PyGILState_STATE gil = PyGILState_Ensure();
  bool goes_on = !family->must_raise && may_go_on(family, call_progress(family->progress, count));
  PyGILState_Release(gil);
  return goes_on;
}

tw_callbacks tw_py_output_callbacks(tw_py_family *family) {
  return (tw_callbacks){.sink = {write_bytes, family}, .progress = report_progress, .user = family};
}

/* ---- Handlers ---- */

/* One run of a handler, through which it reaches the game. */
typedef struct call_object {
  PyObject base;
  tw_call *call; /* NULL once the handler has returned */
  tw_py_family *family;
} call_object;

static PyObject *refuse_call(const tw_py_family *family, const char *reason) {
  PyObject *refusal = family->must_raise ? Py_NewRef(family->raised)
                                         : PyObject_CallFunction(tw_py.make_refusal, "N", tw_py_from_text(reason));
  if (refusal) tw_py_raise_again(refusal);
  Py_XDECREF(refusal);
  return NULL;
}

static PyObject *run_game_method(call_object *self, const char *name, tw_value arguments) {
  if (!self->call || self->call != self->family->handler_call || self->family->thread != PyThread_get_thread_ident()) {
    PyErr_SetString(PyExc_RuntimeError, "this game object belongs to another call; do not keep it");
    return NULL;
  }
  tw_value value;
  self->family->handler_call = NULL;
  const char *refusal = tw_call_game(self->call, name, arguments.as.items, arguments.length, &value);
  PyObject *result = refusal ? refuse_call(self->family, refusal) : tw_py_from_value(value);
  self->family->handler_call = self->call;
  return result;
}

/* Call.game(name, arguments) */
static PyObject *call_game(PyObject *self, PyObject *given) {
  const char *name;
  PyObject *arguments, *result = NULL;
  if (!PyArg_ParseTuple(given, "sO!", &name, &PyTuple_Type, &arguments)) return NULL;
  tw_py_scratch scratch;
  tw_value values;
  tw_py_scratch_open(&scratch);
  if (tw_py_to_value(&scratch, arguments, &values)) result = run_game_method((call_object *)self, name, values);
  tw_py_scratch_close(&scratch);
  return result;
}

static PyMethodDef call_methods[] = {{"game", call_game, METH_VARARGS, NULL}, {0}};
static PyType_Slot call_slots[] = {{Py_tp_methods, call_methods}, {0}};
PyType_Spec tw_py_call_spec = {"talewick._native.Call", sizeof(call_object), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, call_slots};

/* The function gets a Call and a list of the arguments. It gives a tuple of its value and its results. */
static PyObject *call_handler(const tw_py_handler *handler, tw_call *call, tw_value arguments) {
  tw_py_family *family = handler->family;
  PyObject *values = tw_py_from_value(arguments);
  call_object *run = values ? (call_object *)PyType_GenericAlloc(tw_py.call_type, 0) : NULL;
  PyObject *returned = NULL;
  if (run) {
    run->call = call;
    run->family = family;
    family->handler_call = call;
    returned = PyObject_CallFunctionObjArgs(handler->function, run, values, NULL);
    family->handler_call = NULL;
    run->call = NULL;
  }
  Py_XDECREF((PyObject *)run);
  Py_XDECREF(values);
  return returned;
}

static bool give_back(tw_call *call, PyObject *returned) {
  PyObject *given_value, *given_results;
  if (!PyArg_UnpackTuple(returned, "handler", 2, 2, &given_value, &given_results)) return false;
  tw_py_scratch scratch;
  tw_value value, results;
  tw_py_scratch_open(&scratch);
  bool is_plain = tw_py_to_value(&scratch, given_value, &value) && tw_py_to_value(&scratch, given_results, &results);
  if (is_plain) tw_call_return(call, value, results);
  tw_py_scratch_close(&scratch);
  return is_plain;
}

static void fail(tw_py_family *family, tw_call *call) {
  PyObject *message = family->must_raise ? NULL : PyObject_CallFunctionObjArgs(tw_py.describe, family->raised, NULL);
  const char *text = message ? PyBytes_AsString(message) : NULL;
  if (PyErr_Occurred()) keep_exception(family, false);
  tw_call_fail(call, text ? text : "it was interrupted", NULL, 0);
  Py_XDECREF(message);
}

static void run_handler(void *user, tw_call *call, const tw_value *arguments, size_t count) {
  const tw_py_handler *handler = user;
  tw_py_family *family = handler->family;
  tw_value sequence = {.type = TW_SEQUENCE, .length = (uint32_t)count, .as.items = arguments};
  PyGILState_STATE gil = PyGILState_Ensure();
  PyObject *returned = family->must_raise ? NULL : call_handler(handler, call, sequence);
  if (!returned || !give_back(call, returned)) {
    if (PyErr_Occurred()) keep_exception(family, true);
    fail(family, call);
  }
  Py_XDECREF(returned);
  PyGILState_Release(gil);
}

tw_callbacks tw_py_handler_callbacks(tw_py_handler *handler) {
  return (tw_callbacks){.handler = handler->function == Py_None ? NULL : run_handler, .user = handler};
}
