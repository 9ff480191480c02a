/* Copies the engine's values and errors for Python. */
#include "native.h"

enum { CACHED_KEYS = 512, LONGEST_CACHED_KEY = 23 };

/* The same few keys come in every result. Keeping their strings saves decoding and hashing each one again. */
static struct cached_key {
  PyObject *string;
  uint8_t length;
  char bytes[LONGEST_CACHED_KEY];
} cached_keys[CACHED_KEYS];

static PyObject *from_bytes(const char *bytes, size_t length) {
  return PyUnicode_DecodeUTF8(length ? bytes : "", (Py_ssize_t)length, "surrogateescape");
}

PyObject *tw_py_from_text(const char *terminated) { return from_bytes(terminated, strlen(terminated)); }

static PyObject *from_key(tw_value key) {
  if (key.type != TW_STRING || !key.length || key.length > LONGEST_CACHED_KEY) return tw_py_from_value(key);
  uint32_t hash = 0;
  for (uint32_t index = 0; index < key.length; index++) hash = hash * 31 + (unsigned char)key.as.bytes[index];
  struct cached_key *cached = &cached_keys[hash % CACHED_KEYS];
  if (cached->length == key.length && memcmp(cached->bytes, key.as.bytes, key.length) == 0)
    return Py_NewRef(cached->string);
  PyObject *string = from_bytes(key.as.bytes, key.length);
  if (!string) return NULL;
  Py_XDECREF(cached->string);
  *cached = (struct cached_key){Py_NewRef(string), (uint8_t)key.length, {0}};
  memcpy(cached->bytes, key.as.bytes, key.length);
  return string;
}

static PyObject *from_sequence(tw_value sequence) {
  PyObject *list = PyList_New(sequence.length);
  for (uint32_t index = 0; list && index < sequence.length; index++) {
    PyObject *item = tw_py_from_value(sequence.as.items[index]);
    if (!item || PyList_SetItem(list, index, item) < 0) Py_CLEAR(list);
  }
  return list;
}

static PyObject *from_map(tw_value map) {
  PyObject *dict = PyDict_New();
  for (uint32_t index = 0; dict && index < map.length; index++) {
    PyObject *key = from_key(map.as.pairs[index].key);
    PyObject *item = key ? tw_py_from_value(map.as.pairs[index].value) : NULL;
    if (!item || PyDict_SetItem(dict, key, item) < 0) Py_CLEAR(dict);
    Py_XDECREF(key);
    Py_XDECREF(item);
  }
  return dict;
}

PyObject *tw_py_from_value(tw_value value) {
  switch (value.type) {
  case TW_STRING: return from_bytes(value.as.bytes, value.length);
  case TW_INTEGER: return PyLong_FromLongLong(value.as.integer);
  case TW_BOOLEAN: return PyBool_FromLong(value.as.boolean);
  case TW_NUMBER: return PyFloat_FromDouble(value.as.number);
  case TW_SEQUENCE: return from_sequence(value);
  case TW_MAP: return from_map(value);
  default: return Py_NewRef(Py_None);
  }
}

static tw_value text(const char *terminated) {
  if (!terminated) return (tw_value){0};
  return (tw_value){.type = TW_STRING, .length = (uint32_t)strlen(terminated), .as.bytes = terminated};
}

static tw_value count(uint32_t number) {
  return (tw_value){.type = number ? TW_INTEGER : TW_NULL, .as.integer = number};
}

/* The fields that an error does not have are left out. */
static PyObject *from_error(const tw_error *error) {
  tw_pair fields[] = {
      {text("code"), text(error->code)},
      {text("reason"), text(error->reason)},
      {text("message"), text(error->message)},
      {text("args"), error->args},
      {text("fix"), text(error->fix)},
      {text("file"), text(error->file)},
      {text("line"), count(error->line)},
      {text("column"), count(error->column)},
      {text("end_line"), count(error->end_line)},
      {text("end_column"), count(error->end_column)},
      {text("plugin"), text(error->plugin)},
      {text("traceback"), text(error->traceback)},
  };
  uint32_t kept = 0;
  for (size_t index = 0; index < sizeof fields / sizeof *fields; index++)
    if (fields[index].value.type != TW_NULL) fields[kept++] = fields[index];
  return from_map((tw_value){.type = TW_MAP, .length = kept, .as.pairs = fields});
}

PyObject *tw_py_from_errors(const tw_error *error) {
  PyObject *problems = PyList_New(0);
  for (; problems && error; error = error->next) {
    PyObject *problem = from_error(error);
    if (!problem || PyList_Append(problems, problem) < 0) Py_CLEAR(problems);
    Py_XDECREF(problem);
  }
  return problems;
}
