/* The extension module talewick._native: the library's table of methods, on CPython's limited API.
 * A function that fails gives NULL or false, and has set a Python exception. */
#ifndef TW_PYTHON_NATIVE_H
#define TW_PYTHON_NATIVE_H

#define Py_LIMITED_API 0x030A0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "talewick.h"

/* ---- module.c ---- */

/* What the module looks up or makes once, as it is imported. */
typedef struct tw_py_module {
  PyTypeObject *handle_type, *call_type;
  PyObject *mapping, *sequence, *path_like;                 /* the abstract classes */
  PyObject *make_error, *make_refusal, *describe;           /* functions of talewick._errors */
  PyObject *module_methods, *engine_methods, *game_methods; /* each gives a method's index for its name */
} tw_py_module;

extern tw_py_module tw_py;

#define TW_PY_FAST_METHOD(name, function)                                                                              \
  { name, (PyCFunction)(void (*)(void))function, METH_FASTCALL, NULL }

/* ---- to_engine.c ---- */

/* Holds the engine's copy of some Python values. Start it with tw_py_scratch_open, and do not move it. */
typedef struct tw_py_scratch {
  char *next, *end;
  void *blocks; /* those on the heap, each of which begins with the address of the one before */
  size_t room;  /* bytes that lists and dicts may still take */
  max_align_t first_block[32];
} tw_py_scratch;

void tw_py_scratch_open(tw_py_scratch *scratch);
void tw_py_scratch_close(tw_py_scratch *scratch);

/* Copies `object`, and terminates each string in it. This may run Python code, such as a path's __fspath__. */
bool tw_py_to_value(tw_py_scratch *scratch, PyObject *object, tw_value *value);

/* ---- to_python.c ---- */

PyObject *tw_py_from_value(tw_value value);
PyObject *tw_py_from_text(const char *terminated);

/* Gives a list with a dict for each error of the chain. */
PyObject *tw_py_from_errors(const tw_error *error);

/* ---- handles.c ---- */

typedef struct tw_py_handler {
  struct tw_py_handler *next;
  struct tw_py_family *family;
  PyObject *function;
} tw_py_handler;

/* What an engine and its games share. Only the thread that holds the GIL touches it. */
typedef struct tw_py_family {
  PyThread_type_lock lock; /* held for the whole of a call, so that threads take turns */
  unsigned long thread;    /* that holds it, or 0 */
  tw_call *handler_call;   /* NULL unless the innermost code that is running is a handler's, which may read a game */
  PyObject *reader;        /* NULL for the disk */
  PyObject *read_failure;  /* bytes: the reason that the engine was last given for a file */
  tw_py_handler *handlers;
  PyObject *write, *progress; /* borrowed, for the call that is running; each may be None */
  PyObject *raised;           /* the latest exception of a callback in that call, or NULL */
  bool must_raise;            /* even if the engine gets over the callback's failure */
  PyObject *handled;          /* the latest exception that the engine did get over, or NULL */
  struct tw_py_game *dropped; /* games that were collected during the call, to be closed after it */
} tw_py_family;

extern PyType_Spec tw_py_handle_spec;

/* _native.open and _native.call */
PyObject *tw_py_open(PyObject *module, PyObject *const *given, Py_ssize_t count);
PyObject *tw_py_call_module(PyObject *module, PyObject *const *given, Py_ssize_t count);

/* ---- callbacks.c ---- */

extern PyType_Spec tw_py_call_spec;

/* Each takes the GIL for itself, and leaves an exception in the family's `raised`. */
tw_callbacks tw_py_reader_callbacks(tw_py_family *family);
tw_callbacks tw_py_output_callbacks(tw_py_family *family);
tw_callbacks tw_py_handler_callbacks(tw_py_handler *handler);

/* Sets `exception` as the current one, with the traceback that it has. */
void tw_py_raise_again(PyObject *exception);

#endif
