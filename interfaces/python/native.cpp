// basalt._native: calls basalt.h's routines without the GIL, and reads DLPack capsules.
// It keeps to Python's stable ABI, so that one binary serves every version.
#define PY_SSIZE_T_CLEAN
#define Py_LIMITED_API 0x03090000
#include <Python.h>
#include <basalt/basalt.h>

#include <chrono>
#include <cstring>
#include <memory>
#include <string>
#include <tuple>
#include <utility>

namespace {

using Options = std::unique_ptr<basalt_options, decltype(&basalt_options_destroy)>;
using Report = std::unique_ptr<basalt_report, decltype(&basalt_report_destroy)>;

// One argument of a C routine. Arrays and results are given by their addresses.
template <class T>
struct Argument {
  T value{};

  bool read(PyObject* object) {
    if constexpr (std::is_pointer_v<T>) {
      value = static_cast<T>(PyLong_AsVoidPtr(object));
    } else if constexpr (std::is_same_v<T, int64_t>) {
      value = PyLong_AsLongLong(object);
    } else if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(PyFloat_AsDouble(object));
    } else {
      int letter = 0;
      PyArg_Parse(object, "C", &letter);
      value = static_cast<T>(letter);
    }
    return PyErr_Occurred() == nullptr;
  }
  [[nodiscard]] T get() const { return value; }
};

template <>
struct Argument<const basalt_matrix*> {
  basalt_matrix value{};

  bool read(PyObject* fields) {
    static_assert(sizeof(long) == sizeof(int64_t));
    PyObject* address = nullptr;
    int precision = 0;
    int layout = 0;
    if (PyArg_ParseTuple(fields, "OlllCC", &address, &value.rows, &value.columns, &value.stride,
                         &precision, &layout) == 0)
      return false;
    value.data = PyLong_AsVoidPtr(address);
    value.precision = static_cast<basalt_precision>(precision);
    value.layout = static_cast<basalt_layout>(layout);
    return PyErr_Occurred() == nullptr;
  }
  [[nodiscard]] const basalt_matrix* get() const { return &value; }
};

// A path, as bytes.
template <>
struct Argument<const char*> {
  const char* value = nullptr;

  bool read(PyObject* object) { return PyArg_Parse(object, "y", &value) != 0; }
  [[nodiscard]] const char* get() const { return value; }
};

// Lets Python's signal handlers and a progress function run during a call, and stops the call if
// one of them raises.
struct SignalWatch {
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread stalls the submission of tasks.
  static constexpr std::chrono::milliseconds interval{80};

  PyObject* progress = Py_None;
  PyThreadState* thread = nullptr;
  Clock::time_point checked = Clock::now();
  bool has_raised = false;

  static int poll(double fraction, void* self) {
    auto& watch = *static_cast<SignalWatch*>(self);
    if (!watch.has_raised && Clock::now() - watch.checked >= interval) {
      PyEval_RestoreThread(watch.thread);
      watch.has_raised = PyErr_CheckSignals() != 0;
      if (!watch.has_raised && watch.progress != Py_None) {
        PyObject* result = PyObject_CallFunction(watch.progress, "d", fraction);
        watch.has_raised = result == nullptr;
        Py_XDECREF(result);
      }
      watch.thread = PyEval_SaveThread();
      watch.checked = Clock::now();
    }
    return watch.has_raised ? 1 : 0;
  }
};

// Null, with an exception set, on failure.
Options options_from(PyObject* settings) {
  Options options(basalt_options_create(), basalt_options_destroy);
  if (!options) PyErr_NoMemory();
  PyObject* name = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t i = 0; options && PyDict_Next(settings, &i, &name, &value) != 0;) {
    const char* name_text = nullptr;
    const char* value_text = nullptr;
    if (PyArg_Parse(name, "s", &name_text) == 0 || PyArg_Parse(value, "y", &value_text) == 0) {
      options.reset();
    } else if (basalt_options_set(options.get(), name_text, value_text) != 0) {
      PyErr_Format(PyExc_ValueError, "%s", basalt_last_error());
      options.reset();
    }
  }
  return options;
}

// Every report names the ignored variables, but one warning is enough. The GIL guards the record.
std::string fresh_part_of(std::string warning) {
  static auto& named = *new std::string;
  const std::size_t start = warning.find("ignored variables: ");
  if (start == std::string::npos) return warning;
  const std::string earlier = std::exchange(named, warning.substr(start));
  if (earlier == named) warning.resize(start > 0 ? start - std::strlen("; ") : 0);
  return warning;
}

// Messages may quote file names, or be cut short, so they need not be valid UTF-8.
PyObject* outcome(int64_t result, const char* warning = "") {
  return Py_BuildValue(
      "lNN", result, PyUnicode_FromFormat("%s", result != 0 ? basalt_last_error() : ""),
      PyUnicode_FromFormat("%s", result >= 0 ? fresh_part_of(warning).c_str() : warning));
}

PyObject* accuracy_in(const basalt_report* report) {
  Py_ssize_t columns = 0;
  while (!(basalt_report_forward_error(report, columns) < 0)) ++columns;
  PyObject* errors = PyList_New(columns);
  for (Py_ssize_t j = 0; errors != nullptr && j < columns; ++j) {
    PyObject* pair = Py_BuildValue("dd", basalt_report_forward_error(report, j),
                                   basalt_report_backward_error(report, j));
    if (pair == nullptr || PyList_SetItem(errors, j, pair) != 0) Py_CLEAR(errors);
  }
  return Py_BuildValue("dldN", basalt_report_rcond(report),
                       basalt_report_is_nearly_singular(report), basalt_report_pivot_growth(report),
                       errors);
}

template <class... Parameters, std::size_t... i>
PyObject* run(int64_t (*routine)(Parameters...), PyObject* call, std::index_sequence<i...>) {
  PyObject* given = nullptr;
  PyObject* settings = nullptr;
  int handles_signals = 0;
  SignalWatch watch;
  if (PyArg_ParseTuple(call, "O!O!pO", &PyTuple_Type, &given, &PyDict_Type, &settings,
                       &handles_signals, &watch.progress) == 0)
    return nullptr;
  if (PyTuple_Size(given) != sizeof...(i))
    return PyErr_Format(PyExc_TypeError, "the routine takes %zu arguments", sizeof...(i));
  std::tuple<Argument<std::tuple_element_t<i, std::tuple<Parameters...>>>...> arguments;
  if (!(std::get<i>(arguments).read(PyTuple_GetItem(given, i)) && ...)) return nullptr;

  const Options options = options_from(settings);
  if (!options) return nullptr;
  const Report report(basalt_report_create(), basalt_report_destroy);
  if (!report) return PyErr_NoMemory();
  if (handles_signals != 0 || watch.progress != Py_None)
    basalt_options_set_progress(options.get(), SignalWatch::poll, &watch);

  watch.thread = PyEval_SaveThread();
  const int64_t result = routine(std::get<i>(arguments).get()..., options.get(), report.get());
  PyEval_RestoreThread(watch.thread);
  if (watch.has_raised) return nullptr;
  return Py_BuildValue("NN", outcome(result, basalt_report_warning(report.get())),
                       accuracy_in(report.get()));
}

template <class... Parameters>
constexpr auto own_arguments(int64_t (* /*routine*/)(Parameters...)) {
  return std::make_index_sequence<sizeof...(Parameters) - 2>();
}

// Binds any routine whose last two parameters are the options and the report.
template <auto routine>
constexpr PyMethodDef bind(const char* name) {
  const auto method = [](PyObject* /*module*/, PyObject* call) {
    return run(routine, call, own_arguments(routine));
  };
  return {name, method, METH_VARARGS};
}

PyObject* log_determinant(PyObject* /*module*/, PyObject* address) {
  Argument<const basalt_factors*> factors;
  if (!factors.read(address)) return nullptr;
  double log_abs = 0;
  double sign[2] = {};
  if (basalt_factors_log_determinant(factors.get(), &log_abs, sign) != 0)
    return PyErr_Format(PyExc_ValueError, "%s", basalt_last_error());
  return Py_BuildValue("Nd", PyComplex_FromDoubles(sign[0], sign[1]), log_abs);
}

PyObject* inertia(PyObject* /*module*/, PyObject* address) {
  Argument<const basalt_factors*> factors;
  if (!factors.read(address)) return nullptr;
  int64_t counts[3] = {};
  if (basalt_factors_inertia(factors.get(), counts) != 0)
    return PyErr_Format(PyExc_ValueError, "%s", basalt_last_error());
  return Py_BuildValue("lll", counts[0], counts[1], counts[2]);
}

PyObject* read_header(PyObject* /*module*/, PyObject* path) {
  Argument<const char*> name;
  if (!name.read(path)) return nullptr;
  basalt_factors_header header{BASALT_GENERAL, BASALT_DOUBLE, 0};
  const int64_t result = basalt_factors_read_header(name.get(), &header);
  return Py_BuildValue("N(CCl)", outcome(result), header.structure, header.precision, header.order);
}

PyObject* destroy_factors(PyObject* /*module*/, PyObject* address) {
  Argument<basalt_factors*> factors;
  if (!factors.read(address)) return nullptr;
  PyThreadState* thread = PyEval_SaveThread();
  basalt_factors_destroy(factors.get());
  PyEval_RestoreThread(thread);
  Py_RETURN_NONE;
}

PyObject* release_memory(PyObject* /*module*/, PyObject* /*nothing*/) {
  PyThreadState* thread = PyEval_SaveThread();
  const int64_t result = basalt_release_memory();
  PyEval_RestoreThread(thread);
  return outcome(result);
}

PyObject* check_settings(PyObject* /*module*/, PyObject* settings) {
  if (!options_from(settings)) return nullptr;
  Py_RETURN_NONE;
}

PyObject* devices(PyObject* /*module*/, PyObject* settings) {
  const Options options = options_from(settings);
  if (!options) return nullptr;
  const Report report(basalt_report_create(), basalt_report_destroy);
  if (!report) return PyErr_NoMemory();
  PyThreadState* thread = PyEval_SaveThread();
  const int64_t result = basalt_query(options.get(), report.get());
  PyEval_RestoreThread(thread);

  PyObject* list = PyList_New(basalt_report_device_count(report.get()));
  for (Py_ssize_t i = 0; list != nullptr && i < PyList_Size(list); ++i) {
    PyObject* device = Py_BuildValue("sll", basalt_report_device_name(report.get(), i),
                                     basalt_report_device_gpu(report.get(), i),
                                     basalt_report_device_memory(report.get(), i));
    if (device == nullptr || PyList_SetItem(list, i, device) != 0) Py_CLEAR(list);
  }
  return Py_BuildValue("NN", outcome(result, basalt_report_warning(report.get())), list);
}

// The layout of DLPack's DLTensor, with which a "dltensor" capsule starts.
struct DlTensor {
  char* data;
  int32_t device_type;
  int32_t device;
  int32_t dimensions;
  uint32_t element_type;
  int64_t* shape;
  int64_t* strides;  // in elements; null for packed rows
  uint64_t byte_offset;
};

// The capsule is not consumed, so its producer still frees it.
PyObject* read_dlpack(PyObject* /*module*/, PyObject* capsule) {
  const auto* tensor = static_cast<const DlTensor*>(PyCapsule_GetPointer(capsule, "dltensor"));
  if (tensor == nullptr) return nullptr;
  PyObject* strides = PyTuple_New(tensor->dimensions);
  int64_t packed = 1;
  for (int axis = tensor->dimensions - 1; strides != nullptr && axis >= 0; --axis) {
    PyObject* stride =
        PyLong_FromLongLong(tensor->strides != nullptr ? tensor->strides[axis] : packed);
    if (stride == nullptr || PyTuple_SetItem(strides, axis, stride) != 0) Py_CLEAR(strides);
    packed *= tensor->shape[axis];
  }
  return Py_BuildValue("NN", PyLong_FromVoidPtr(tensor->data + tensor->byte_offset), strides);
}

#define DESCRIBED(name) bind<basalt_##name>(#name)
#define EACH_PRECISION(name, complex_name)                                    \
  bind<basalt_s##name##_ex>("s" #name), bind<basalt_d##name##_ex>("d" #name), \
      bind<basalt_c##complex_name##_ex>("c" #name), bind<basalt_z##complex_name##_ex>("z" #name),

PyMethodDef methods[] = {
#include "generated.inc"
    DESCRIBED(solve),
    DESCRIBED(solve_expert),
    DESCRIBED(solve_mixed),
    DESCRIBED(least_squares),
    DESCRIBED(invert),
    DESCRIBED(invert_into),
    DESCRIBED(solve_triangular),
    DESCRIBED(factorize),
    DESCRIBED(factors_solve),
    DESCRIBED(factors_solve_triangular),
    DESCRIBED(factors_invert),
    DESCRIBED(factors_rcond),
    DESCRIBED(factors_from_lu),
    DESCRIBED(factors_save),
    DESCRIBED(factors_load),
    {"read_header", read_header, METH_O},
    {"inertia", inertia, METH_O},
    {"log_determinant", log_determinant, METH_O},
    {"destroy_factors", destroy_factors, METH_O},
    {"release_memory", release_memory, METH_NOARGS},
    {"check_settings", check_settings, METH_O},
    {"devices", devices, METH_O},
    {"read_dlpack", read_dlpack, METH_O},
    {}};

PyModuleDef definition = {PyModuleDef_HEAD_INIT, "basalt._native", nullptr, -1, methods};

}  // namespace

PyMODINIT_FUNC PyInit__native() {
  PyObject* module = PyModule_Create(&definition);
  if (module != nullptr && PyModule_AddStringConstant(module, "version", basalt_version()) != 0)
    Py_CLEAR(module);
  return module;
}
