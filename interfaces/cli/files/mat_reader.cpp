// Reads one variable of a MATLAB file, of version 4 to 7.3.
#include <matio.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

using std::int64_t;
using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

// matio reports a damaged file only to its log, and goes on.
std::string& complaint() {
  static std::string text;
  return text;
}

void log_complaint(int level, char* message) {
  if (level <= MATIO_LOG_LEVEL_WARNING && complaint().empty()) complaint() = message;
}

template <class Number>
double load(const void* data, std::size_t index) {
  return static_cast<double>(static_cast<const Number*>(data)[index]);
}

using Load = double (*)(const void*, std::size_t);

Load loader_of(matio_types type) {
  switch (type) {
    case MAT_T_DOUBLE:
      return load<double>;
    case MAT_T_SINGLE:
      return load<float>;
    case MAT_T_INT8:
      return load<std::int8_t>;
    case MAT_T_UINT8:
      return load<std::uint8_t>;
    case MAT_T_INT16:
      return load<std::int16_t>;
    case MAT_T_UINT16:
      return load<std::uint16_t>;
    case MAT_T_INT32:
      return load<std::int32_t>;
    case MAT_T_UINT32:
      return load<std::uint32_t>;
    case MAT_T_INT64:
      return load<std::int64_t>;
    case MAT_T_UINT64:
      return load<std::uint64_t>;
    default:
      return nullptr;
  }
}

bool is_matrix(const matvar_t& variable) {
  return variable.name != nullptr && variable.rank == 2 && variable.class_type >= MAT_C_SPARSE &&
         variable.class_type <= MAT_C_UINT64;
}

class MatParser final : public Parser {
 public:
  MatParser(const Source& source, const std::string& name) : Parser(name) {
    complaint().clear();
    Mat_LogInitFunc("basalt", log_complaint);
    file_.reset(Mat_Open(source.path.c_str(), MAT_ACC_RDONLY));
    require(file_ != nullptr);
    std::vector<std::string> names;
    std::vector<Variable> matrices;
    while (Variable variable{Mat_VarReadNextInfo(file_.get()), Mat_VarFree}) {
      if (!is_matrix(*variable)) continue;
      names.emplace_back(variable->name);
      matrices.push_back(std::move(variable));
    }
    require(true);
    if (names.empty())
      throw FileError(name +
                      ": the file holds no numeric matrix; one inside a struct or cell must be "
                      "saved on its own");
    variable_ =
        std::move(matrices[std::ranges::find(names, choose_array(source, names)) - names.begin()]);

    const auto rows = static_cast<int64_t>(variable_->dims[0]);
    const auto columns = static_cast<int64_t>(variable_->dims[1]);
    if (rows < 0 || columns < 0 || !is_addressable(rows, columns))
      throw FileError(name + ": the matrix is too large for any memory");
    set_header({Format::mat, rows, columns, variable_->isComplex != 0,
                variable_->class_type == MAT_C_SINGLE});
  }

  void read(const Entries& entries, const Progress& progress) override {
    if (header().rows * header().columns == 0) return;
    require(Mat_VarReadDataAll(file_.get(), variable_.get()) == 0 && variable_->data != nullptr &&
            loader_of(variable_->data_type) != nullptr);
    const bool is_sparse = variable_->class_type == MAT_C_SPARSE;
    const auto* sparse = is_sparse ? static_cast<const mat_sparse_t*>(variable_->data) : nullptr;
    require(!is_sparse || sparse->njc > header().columns);
    for (int64_t j = 0; j < header().columns; ++j) {
      progress(static_cast<double>(j) / static_cast<double>(header().columns));
      for (int64_t i = 0; i < header().rows; ++i) {
        is_sparse ? entries.clear(i, j)
                  : store(entries, i, j, variable_->data, i + j * header().rows);
      }
      if (!is_sparse) continue;
      for (std::size_t k = sparse->jc[j]; k < sparse->jc[j + 1]; ++k) {
        require(k < sparse->nir && k < sparse->ndata && sparse->ir[k] < header().rows);
        store(entries, sparse->ir[k], j, sparse->data, k);
      }
    }
    variable_.reset();
  }

 private:
  void require(bool is_sound) const {
    if (is_sound && complaint().empty()) return;
    throw FileError(name() + ": the MATLAB file is cut short or corrupt" +
                    (complaint().empty() ? "" : ": " + excerpt(complaint())));
  }

  void store(const Entries& entries, int64_t i, int64_t j, const void* data,
             std::size_t index) const {
    const Load number = loader_of(variable_->data_type);
    const auto* parts = static_cast<const mat_complex_split_t*>(data);
    const Value value = header().is_complex
                            ? Value{number(parts->Re, index), number(parts->Im, index)}
                            : number(data, index);
    if (!entries.set(i, j, value)) throw FileError(name() + ": " + fault_of_entry(i, j, value));
  }

  std::unique_ptr<mat_t, decltype(&Mat_Close)> file_{nullptr, Mat_Close};
  Variable variable_{nullptr, Mat_VarFree};
};

}  // namespace

std::unique_ptr<Parser> open_mat(const Source& source, const std::string& name) {
  return std::make_unique<MatParser>(source, name);
}

}  // namespace basalt::files
