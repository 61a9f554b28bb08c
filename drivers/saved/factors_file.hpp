// The file of kept factors. docs/saved-factors.md describes its format.
#pragma once

#include <string>
#include <vector>

#include "drivers/control/call.hpp"
#include "drivers/plan/problem.hpp"
#include "runtime/platform/checked_file.hpp"

namespace basalt::core {

struct FactorsHeader {
  basalt_structure structure;  // general, or one of the lower triangles
  Precision precision;
  Index order;
};

// All of the factors but their matrix. Which lists are used depends on the structure.
struct FactorsTables {
  std::vector<Index> flags{};
  std::vector<double> numbers{};
  std::vector<Index> pivots{};
  std::vector<Index> shuffle{};
  std::vector<double> row_scales{};
  std::vector<double> column_scales{};
  std::vector<double>
      d{};  // for each row: D's diagonal entry, and the one below it, as complex numbers
  std::vector<double> tiny_rcond{};
};

struct SavedFactors {
  FactorsHeader header;
  FactorsTables tables;
  std::optional<ColumnStore> store;  // none for order 0
};

void save_factors(Call& call, const SavedFactors& factors, const std::string& path);
FactorsHeader read_factors_header(const std::string& path);
// The tables are sound. The matrix lies where a factorization would have left it.
SavedFactors load_factors(Call& call, const std::string& path);

}  // namespace basalt::core
