/* _native.Handle, which owns an engine or a game, and calls its methods by name. */
#include "native.h"

enum { MICROSECONDS_BETWEEN_SIGNAL_CHECKS = 100000 };

/* It is apart from its handle, which may be collected at a moment when the game cannot be closed. */
typedef struct tw_py_game {
  tw_game *game;
  struct tw_py_game *next;
} tw_py_game;

typedef struct handle {
  PyObject base;
  struct handle *parent; /* a game's engine, which it keeps alive; NULL for an engine */
  tw_engine *engine;     /* NULL once it is closed */
  tw_py_game *game;      /* NULL once it is closed */
  PyObject *undelivered; /* an event that `next` could not give, because it had to raise */
  tw_py_family family;   /* an engine's alone */
} handle;

/* One call of a method. */
typedef struct request {
  const tw_method *method;
  tw_host_call call;
  tw_callbacks callbacks;
  PyObject *write, *progress; /* for a long call, during which other threads run */
  PyObject *handler;          /* for "define" */
} request;

static tw_py_family *family_of(handle *self) { return &(self->parent ? self->parent : self)->family; }

static bool is_named(const tw_method *method, const char *name) { return strcmp(method->name, name) == 0; }

/* ---- Taking turns ---- */

static bool wait_for_turn(tw_py_family *family) {
  for (bool has_lock = PyThread_acquire_lock(family->lock, NOWAIT_LOCK); !has_lock;) {
    if (PyErr_CheckSignals() < 0) return false;
    PyThreadState *state = PyEval_SaveThread();
    has_lock = PyThread_acquire_lock_timed(family->lock, MICROSECONDS_BETWEEN_SIGNAL_CHECKS, 1) == PY_LOCK_ACQUIRED;
    PyEval_RestoreThread(state);
  }
  family->thread = PyThread_get_thread_ident();
  return true;
}

static void close_dropped_games(tw_py_family *family) {
  while (family->dropped) {
    tw_py_game *dropped = family->dropped;
    family->dropped = dropped->next;
    tw_game_close(dropped->game);
    PyMem_Free(dropped);
  }
}

static void end_turn(tw_py_family *family) {
  close_dropped_games(family);
  family->thread = 0;
  PyThread_release_lock(family->lock);
}

static bool is_reentry(const tw_py_family *family) { return family->thread == PyThread_get_thread_ident(); }

static PyObject *refuse_reentry(void) {
  PyErr_SetString(PyExc_RuntimeError, "a callback cannot call back into its engine");
  return NULL;
}

/* ---- Making and freeing ---- */

static handle *make_engine_handle(void) {
  handle *self = (handle *)PyType_GenericAlloc(tw_py.handle_type, 0);
  if (!self) return NULL;
  self->family.lock = PyThread_allocate_lock();
  if (self->family.lock) return self;
  Py_DECREF(self);
  return (handle *)PyErr_NoMemory();
}

/* Closes the game if it fails. */
static PyObject *make_game_handle(handle *parent, tw_game *game) {
  tw_py_game *owned = PyMem_Malloc(sizeof *owned);
  handle *self = owned ? (handle *)PyType_GenericAlloc(tw_py.handle_type, 0) : NULL;
  if (!self) {
    PyMem_Free(owned);
    tw_game_close(game);
    return PyErr_NoMemory();
  }
  *owned = (tw_py_game){.game = game};
  self->game = owned;
  self->parent = (handle *)Py_NewRef((PyObject *)parent);
  return (PyObject *)self;
}

/* A game waits in the family's list until no call is running. An engine outlives this for as long as it has games. */
static void drop(handle *self) {
  tw_py_family *family = family_of(self);
  if (self->game) {
    self->game->next = family->dropped;
    family->dropped = self->game;
  }
  if (!family->thread) close_dropped_games(family);
  tw_engine_close(self->engine);
  self->engine = NULL;
  self->game = NULL;
}

static void free_family(tw_py_family *family) {
  while (family->handlers) {
    tw_py_handler *handler = family->handlers;
    family->handlers = handler->next;
    Py_DECREF(handler->function);
    PyMem_Free(handler);
  }
  Py_XDECREF(family->reader);
  Py_XDECREF(family->read_failure);
  Py_XDECREF(family->handled);
  if (family->lock) PyThread_free_lock(family->lock);
}

static void free_handle(PyObject *object) {
  handle *self = (handle *)object;
  PyTypeObject *type = Py_TYPE(object);
  PyObject_GC_UnTrack(object);
  drop(self);
  free_family(&self->family);
  Py_XDECREF(self->undelivered);
  Py_XDECREF((PyObject *)self->parent);
  PyObject_GC_Del(object);
  Py_DECREF(type);
}

/* There is no tp_clear: any cycle passes through the Engine or the Game that owns the handle, and is broken there. */
static int traverse(PyObject *object, visitproc visit, void *arg) {
  handle *self = (handle *)object;
  PyObject *held[] = {(PyObject *)Py_TYPE(object), (PyObject *)self->parent, self->undelivered, self->family.reader,
                      self->family.handled};
  for (size_t index = 0; index < sizeof held / sizeof *held; index++) Py_VISIT(held[index]);
  for (const tw_py_handler *handler = self->family.handlers; handler; handler = handler->next)
    Py_VISIT(handler->function);
  return 0;
}

/* ---- Calling ---- */

static PyObject *raise_failure(const request *asked, tw_status status) {
  if (status == TW_NO_MEMORY) return PyErr_NoMemory();
  PyObject *problems = tw_py_from_errors(tw_engine_error(asked->call.engine));
  PyObject *error = problems ? PyObject_CallFunction(tw_py.make_error, "sO", asked->method->name, problems) : NULL;
  if (error) PyErr_SetObject((PyObject *)Py_TYPE(error), error);
  Py_XDECREF(error);
  Py_XDECREF(problems);
  return NULL;
}

/* Each call of a handler would have to wait for the GIL again, so an engine that has any keeps it. */
static tw_status invoke(tw_py_family *family, request *asked) {
  asked->call.callbacks = &asked->callbacks;
  if (!asked->progress) return tw_invoke(asked->method, &asked->call);
  family->write = asked->write;
  family->progress = asked->progress;
  PyThreadState *state = family->handlers ? NULL : PyEval_SaveThread();
  tw_status status = tw_invoke(asked->method, &asked->call);
  if (state) PyEval_RestoreThread(state);
  return status;
}

static PyObject *result_of(handle *self, const request *asked) {
  if (!self->parent && asked->call.game) return make_game_handle(self, asked->call.game);
  return tw_py_from_value(asked->call.result);
}

/* A callback's exception takes the place of the engine's error, and of the result too if it must be raised. */
static PyObject *settle(handle *self, const request *asked, tw_status status) {
  tw_py_family *family = family_of(self);
  if (!family->raised) return status == TW_OK ? result_of(self, asked) : raise_failure(asked, status);
  PyObject *result = status == TW_OK ? result_of(self, asked) : NULL;
  if (result && !family->must_raise) return result;
  if (result && result != Py_None && is_named(asked->method, "next")) self->undelivered = Py_NewRef(result);
  Py_XDECREF(result);
  tw_py_raise_again(family->raised);
  return NULL;
}

static bool add_handler(tw_py_family *family, request *asked) {
  tw_py_handler *handler = PyMem_Malloc(sizeof *handler);
  if (!handler) return PyErr_NoMemory() != NULL;
  *handler = (tw_py_handler){family->handlers, family, Py_NewRef(asked->handler)};
  family->handlers = handler;
  asked->callbacks = tw_py_handler_callbacks(handler);
  return true;
}

static PyObject *serve(handle *self, request *asked) {
  bool makes_engine = strcmp(asked->method->owner, "talewick") == 0;
  if (!makes_engine && !self->engine && !self->game)
    return PyErr_Format(PyExc_ValueError, "this %s is closed", asked->method->owner);
  if (self->undelivered && is_named(asked->method, "next")) {
    PyObject *event = self->undelivered;
    self->undelivered = NULL;
    return event;
  }
  if (asked->handler && !add_handler(family_of(self), asked)) return NULL;
  asked->call.engine = self->engine;
  asked->call.game = self->game ? self->game->game : NULL;
  tw_status status = invoke(family_of(self), asked);
  if (makes_engine) self->engine = asked->call.engine;
  return settle(self, asked, status);
}

/* A handler reads a game in the middle of the call that is running it, whose exception is set aside meanwhile. */
static PyObject *serve_handler(handle *self, request *asked) {
  tw_py_family *family = family_of(self);
  tw_call *handler_call = family->handler_call;
  if (!handler_call || !asked->method->only_reads) return refuse_reentry();
  PyObject *outer = family->must_raise ? NULL : family->raised;
  if (outer) family->raised = NULL;
  family->handler_call = NULL;
  PyObject *result = serve(self, asked);
  if (family->raised)
    Py_XDECREF(outer);
  else
    family->raised = outer;
  family->handler_call = handler_call;
  return result;
}

static PyObject *serve_in_turn(handle *self, request *asked) {
  tw_py_family *family = family_of(self);
  if (is_reentry(family)) return serve_handler(self, asked);
  if (!wait_for_turn(family)) return NULL;
  PyObject *result = serve(self, asked), *released = family->raised;
  if (result && family->raised) {
    released = family->handled;
    family->handled = family->raised;
  }
  family->raised = NULL;
  family->must_raise = false;
  end_turn(family);
  Py_XDECREF(released);
  return result;
}

static const tw_method *find_method(PyObject *methods, PyObject *name) {
  PyObject *index = PyDict_GetItemWithError(methods, name);
  if (!index && !PyErr_Occurred()) PyErr_Format(PyExc_AttributeError, "the library has no method %R", name);
  return index ? tw_method_at(PyLong_AsSize_t(index)) : NULL;
}

/* `given` is the method's name and then its arguments. They are copied before the turn begins, since copying may run
 * Python code that uses the engine. */
static PyObject *call(handle *self, PyObject *methods, request *asked, PyObject *const *given, Py_ssize_t count) {
  if (count < 1 || count > 1 + TW_MOST_ARGUMENTS) return PyErr_Format(PyExc_TypeError, "wrong number of arguments");
  asked->method = find_method(methods, given[0]);
  if (!asked->method) return NULL;
  tw_py_scratch scratch;
  tw_py_scratch_open(&scratch);
  bool is_copied = true;
  for (Py_ssize_t index = 1; is_copied && index < count; index++)
    is_copied = tw_py_to_value(&scratch, given[index], &asked->call.arguments[index - 1]);
  PyObject *result = is_copied ? serve_in_turn(self, asked) : NULL;
  tw_py_scratch_close(&scratch);
  return result;
}

static PyObject *call_own(PyObject *object, request *asked, PyObject *const *given, Py_ssize_t count) {
  handle *self = (handle *)object;
  return call(self, self->parent ? tw_py.game_methods : tw_py.engine_methods, asked, given, count);
}

/* ---- What Python calls; _native.pyi has the signatures ---- */

static PyObject *call_plain(PyObject *self, PyObject *const *given, Py_ssize_t count) {
  return call_own(self, &(request){0}, given, count);
}

static PyObject *call_long(PyObject *self, PyObject *const *given, Py_ssize_t count) {
  if (count < 2) return PyErr_Format(PyExc_TypeError, "wrong number of arguments");
  request asked = {
      .callbacks = tw_py_output_callbacks(family_of((handle *)self)), .write = given[0], .progress = given[1]};
  return call_own(self, &asked, given + 2, count - 2);
}

static PyObject *call_with_handler(PyObject *self, PyObject *const *given, Py_ssize_t count) {
  if (count < 1) return PyErr_Format(PyExc_TypeError, "wrong number of arguments");
  return call_own(self, &(request){.handler = given[0]}, given + 1, count - 1);
}

static PyObject *take_handled(PyObject *self, PyObject *Py_UNUSED(nothing)) {
  tw_py_family *family = family_of((handle *)self);
  PyObject *exception = family->handled;
  family->handled = NULL;
  return exception ? exception : Py_NewRef(Py_None);
}

static PyObject *close_handle(PyObject *self, PyObject *Py_UNUSED(nothing)) {
  tw_py_family *family = family_of((handle *)self);
  if (is_reentry(family)) return refuse_reentry();
  if (!wait_for_turn(family)) return NULL;
  drop((handle *)self);
  end_turn(family);
  return Py_NewRef(Py_None);
}

PyObject *tw_py_open(PyObject *Py_UNUSED(module), PyObject *const *given, Py_ssize_t count) {
  if (count < 1) return PyErr_Format(PyExc_TypeError, "wrong number of arguments");
  handle *self = make_engine_handle();
  if (!self) return NULL;
  self->family.reader = given[0] == Py_None ? NULL : Py_NewRef(given[0]);
  request asked = {.callbacks = tw_py_reader_callbacks(&self->family)};
  PyObject *result = call(self, tw_py.module_methods, &asked, given + 1, count - 1);
  if (!result) Py_CLEAR(self);
  Py_XDECREF(result);
  return (PyObject *)self;
}

PyObject *tw_py_call_module(PyObject *Py_UNUSED(module), PyObject *const *given, Py_ssize_t count) {
  handle *self = make_engine_handle();
  PyObject *result = self ? call(self, tw_py.module_methods, &(request){0}, given, count) : NULL;
  Py_XDECREF((PyObject *)self);
  return result;
}

static PyMethodDef methods[] = {
    TW_PY_FAST_METHOD("call", call_plain),
    TW_PY_FAST_METHOD("call_long", call_long),
    TW_PY_FAST_METHOD("call_with_handler", call_with_handler),
    {"take_handled", take_handled, METH_NOARGS, NULL},
    {"close", close_handle, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {{Py_tp_dealloc, free_handle}, {Py_tp_traverse, traverse}, {Py_tp_methods, methods}, {0}};

PyType_Spec tw_py_handle_spec = {"talewick._native.Handle", sizeof(handle), 0,
                                 Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
