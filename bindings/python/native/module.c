/* The module's entry point, which is all that the binary exports. */
#include "native.h"

tw_py_module tw_py;

static bool append_bytes(void *buffer, const char *bytes, size_t length) {
  Py_ssize_t used = PyByteArray_Size(buffer);
  if (PyByteArray_Resize(buffer, used + (Py_ssize_t)length) < 0) return false;
  if (length) memcpy(PyByteArray_AsString(buffer) + used, bytes, length);
  return true;
}

static PyObject *to_json(PyObject *Py_UNUSED(module), PyObject *object) {
  PyObject *buffer = PyByteArray_FromStringAndSize("", 0), *json = NULL;
  tw_py_scratch scratch;
  tw_value value;
  tw_py_scratch_open(&scratch);
  if (buffer && tw_py_to_value(&scratch, object, &value) && tw_value_write_json(value, (tw_sink){append_bytes, buffer}))
    json = PyUnicode_FromEncodedObject(buffer, "utf-8", "surrogateescape");
  tw_py_scratch_close(&scratch);
  Py_XDECREF(buffer);
  return json;
}

static bool import(PyObject **found, const char *module_name, const char *name) {
  PyObject *module = PyImport_ImportModule(module_name);
  *found = module ? PyObject_GetAttrString(module, name) : NULL;
  Py_XDECREF(module);
  return *found != NULL;
}

static bool list_methods(PyObject **methods, const char *owner) {
  *methods = PyDict_New();
  for (size_t index = 0; *methods && tw_method_at(index); index++) {
    const tw_method *method = tw_method_at(index);
    if (strcmp(method->owner, owner) != 0) continue;
    PyObject *number = PyLong_FromSize_t(index);
    if (!number || PyDict_SetItemString(*methods, method->name, number) < 0) Py_CLEAR(*methods);
    Py_XDECREF(number);
  }
  return *methods != NULL;
}

static bool add_type(PyObject *module, PyTypeObject **type, PyType_Spec *spec) {
  *type = (PyTypeObject *)PyType_FromSpec(spec);
  return *type && PyModule_AddType(module, *type) == 0;
}

static bool fill(PyObject *module) {
  return import(&tw_py.mapping, "collections.abc", "Mapping") &&
         import(&tw_py.sequence, "collections.abc", "Sequence") && import(&tw_py.path_like, "os", "PathLike") &&
         import(&tw_py.make_error, "talewick._errors", "make_error") &&
         import(&tw_py.make_refusal, "talewick._errors", "make_refusal") &&
         import(&tw_py.describe, "talewick._errors", "describe_exception") &&
         list_methods(&tw_py.module_methods, "talewick") && list_methods(&tw_py.engine_methods, "engine") &&
         list_methods(&tw_py.game_methods, "game") && add_type(module, &tw_py.handle_type, &tw_py_handle_spec) &&
         add_type(module, &tw_py.call_type, &tw_py_call_spec) &&
         PyModule_AddStringConstant(module, "VERSION", TW_VERSION) == 0;
}

static PyMethodDef functions[] = {
    TW_PY_FAST_METHOD("open", tw_py_open),
    TW_PY_FAST_METHOD("call", tw_py_call_module),
    {"to_json", to_json, METH_O, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "talewick._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
  PyObject *module = PyModule_Create(&definition);
  if (module && !fill(module)) Py_CLEAR(module);
  return module;
}
