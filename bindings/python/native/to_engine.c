/* Copies Python's values for the engine. */
#include "native.h"

/* One list may be named many times, so a small value in Python can be vast when it is laid out. */
enum { DEEPEST_VALUE = 64, LARGEST_MEGABYTES = 64, BLOCK_BYTES = 64 << 10 };

void tw_py_scratch_open(tw_py_scratch *scratch) {
  scratch->next = (char *)scratch->first_block;
  scratch->end = scratch->next + sizeof scratch->first_block;
  scratch->blocks = NULL;
  scratch->room = (size_t)LARGEST_MEGABYTES << 20;
}

void tw_py_scratch_close(tw_py_scratch *scratch) {
  while (scratch->blocks) {
    void *block = scratch->blocks;
    scratch->blocks = *(void **)block;
    PyMem_Free(block);
  }
}

static void *allocate(tw_py_scratch *scratch, size_t size) {
  size = (size + sizeof(tw_value) - 1) / sizeof(tw_value) * sizeof(tw_value);
  if (size > (size_t)(scratch->end - scratch->next)) {
    size_t usable = size > BLOCK_BYTES ? size : BLOCK_BYTES;
    char *block = PyMem_Malloc(sizeof(max_align_t) + usable);
    if (!block) return PyErr_NoMemory();
    *(void **)block = scratch->blocks;
    scratch->blocks = block;
    scratch->next = block + sizeof(max_align_t);
    scratch->end = scratch->next + usable;
  }
  scratch->next += size;
  return scratch->next - size;
}

static bool take_room(tw_py_scratch *scratch, Py_ssize_t count, size_t size) {
  if ((size_t)count > scratch->room / size) {
    PyErr_Format(PyExc_ValueError, "a value takes more than %d MB", LARGEST_MEGABYTES);
    return false;
  }
  scratch->room -= (size_t)count * size;
  return true;
}

static bool refuse(const char *format, PyObject *object) {
  PyObject *name = PyObject_GetAttrString((PyObject *)Py_TYPE(object), "__name__");
  if (name) PyErr_Format(PyExc_TypeError, format, name);
  Py_XDECREF(name);
  return false;
}

static bool copy(tw_py_scratch *scratch, PyObject *object, tw_value *value, int depth);

/* Copies a new reference, or NULL after a failure, and releases it. */
static bool copy_and_release(tw_py_scratch *scratch, PyObject *object, tw_value *value, int depth) {
  bool is_copied = object && copy(scratch, object, value, depth);
  Py_XDECREF(object);
  return is_copied;
}

/* A string that stands alone, such as a save, may be larger than a list or a dict. */
static bool copy_bytes(tw_py_scratch *scratch, const char *bytes, Py_ssize_t length, tw_value *value, int depth) {
  if ((depth > 0 || length >= UINT32_MAX) && !take_room(scratch, length, 1)) return false;
  char *kept = allocate(scratch, (size_t)length + 1);
  if (!kept) return false;
  memcpy(kept, bytes, (size_t)length);
  kept[length] = '\0';
  *value = (tw_value){.type = TW_STRING, .length = (uint32_t)length, .as.bytes = kept};
  return true;
}

/* Python holds a file's name that is not UTF-8 with surrogates in place of the odd bytes. */
static bool copy_text(tw_py_scratch *scratch, PyObject *text, tw_value *value, int depth) {
  Py_ssize_t length;
  const char *bytes = PyUnicode_AsUTF8AndSize(text, &length);
  if (bytes) return copy_bytes(scratch, bytes, length, value, depth);
  PyErr_Clear();
  return copy_and_release(scratch, PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape"), value, depth);
}

static bool copy_integer(PyObject *integer, tw_value *value) {
  int overflow;
  *value = (tw_value){.type = TW_INTEGER, .as.integer = PyLong_AsLongLongAndOverflow(integer, &overflow)};
  if (overflow) PyErr_SetString(PyExc_OverflowError, "an integer must fit in 64 bits");
  return value->as.integer != -1 || !PyErr_Occurred();
}

static tw_value *allocate_parts(tw_py_scratch *scratch, Py_ssize_t count, size_t size, int depth) {
  if (depth >= DEEPEST_VALUE) {
    PyErr_Format(PyExc_ValueError, "a value holds itself, or nests more than %d deep", DEEPEST_VALUE);
    return NULL;
  }
  return count >= 0 && take_room(scratch, count, size) ? allocate(scratch, (size_t)count * size) : NULL;
}

static bool copy_sequence(tw_py_scratch *scratch, PyObject *sequence, tw_value *value, int depth) {
  Py_ssize_t count = PySequence_Size(sequence);
  tw_value *items = allocate_parts(scratch, count, sizeof(tw_value), depth);
  if (!items) return false;
  for (Py_ssize_t index = 0; index < count; index++)
    if (!copy_and_release(scratch, PySequence_GetItem(sequence, index), &items[index], depth + 1)) return false;
  *value = (tw_value){.type = TW_SEQUENCE, .length = (uint32_t)count, .as.items = items};
  return true;
}

static bool copy_pair(tw_py_scratch *scratch, PyObject *key, PyObject *item, tw_value *pair, int depth) {
  if (!PyUnicode_Check(key) && (!PyLong_Check(key) || PyBool_Check(key)))
    return refuse("a key must be a str or an int, not %U", key);
  /* Copying may run Python code that takes the pair out of its dict. */
  Py_INCREF(item);
  bool is_copied = copy_and_release(scratch, Py_NewRef(key), &pair[0], depth) && copy(scratch, item, &pair[1], depth);
  Py_DECREF(item);
  return is_copied;
}

static bool copy_dict(tw_py_scratch *scratch, PyObject *dict, tw_value *value, int depth) {
  Py_ssize_t count = PyDict_Size(dict), position = 0;
  tw_value *parts = allocate_parts(scratch, count, sizeof(tw_pair), depth);
  if (!parts) return false;
  for (Py_ssize_t index = 0; index < count; index++) {
    PyObject *key, *item;
    if (!PyDict_Next(dict, &position, &key, &item)) {
      PyErr_SetString(PyExc_RuntimeError, "a dict changed size while it was being copied");
      return false;
    }
    if (!copy_pair(scratch, key, item, &parts[2 * index], depth + 1)) return false;
  }
  *value = (tw_value){.type = TW_MAP, .length = (uint32_t)count, .as.pairs = (const tw_pair *)parts};
  return true;
}

static bool copy_mapping(tw_py_scratch *scratch, PyObject *mapping, tw_value *value, int depth) {
  return copy_and_release(scratch, PyObject_CallFunctionObjArgs((PyObject *)&PyDict_Type, mapping, NULL), value, depth);
}

/* A set is refused, since its order changes from one run to the next. */
static bool copy_other(tw_py_scratch *scratch, PyObject *object, tw_value *value, int depth) {
  if (PyIndex_Check(object)) return copy_integer(object, value);
  if (PyByteArray_Check(object) || PyMemoryView_Check(object))
    return copy_and_release(scratch, PyBytes_FromObject(object), value, depth);
  int is_path = PyObject_IsInstance(object, tw_py.path_like);
  if (is_path) return is_path > 0 && copy_and_release(scratch, PyOS_FSPath(object), value, depth);
  int is_mapping = PyObject_IsInstance(object, tw_py.mapping);
  if (is_mapping) return is_mapping > 0 && copy_mapping(scratch, object, value, depth);
  int is_sequence = PyObject_IsInstance(object, tw_py.sequence);
  if (is_sequence) return is_sequence > 0 && copy_sequence(scratch, object, value, depth);
  return refuse("a value of the type %U is not plain data", object);
}

static bool copy(tw_py_scratch *scratch, PyObject *object, tw_value *value, int depth) {
  if (PyUnicode_Check(object)) return copy_text(scratch, object, value, depth);
  if (PyDict_CheckExact(object)) return copy_dict(scratch, object, value, depth);
  if (object == Py_None)
    *value = (tw_value){0};
  else if (PyBool_Check(object))
    *value = (tw_value){.type = TW_BOOLEAN, .as.boolean = object == Py_True};
  else if (PyLong_Check(object))
    return copy_integer(object, value);
  else if (PyList_Check(object) || PyTuple_Check(object))
    return copy_sequence(scratch, object, value, depth);
  else if (PyFloat_Check(object))
    *value = (tw_value){.type = TW_NUMBER, .as.number = PyFloat_AsDouble(object)};
  else if (PyBytes_Check(object))
    return copy_bytes(scratch, PyBytes_AsString(object), PyBytes_Size(object), value, depth);
  else
    return copy_other(scratch, object, value, depth);
  return true;
}

bool tw_py_to_value(tw_py_scratch *scratch, PyObject *object, tw_value *value) {
  return copy(scratch, object, value, 0);
}
