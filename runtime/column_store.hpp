// A matrix in memory that Basalt owns, its block columns dealt out in turn. One GPU's columns lie
// side by side, so that neighbouring tiles make one large product.
#pragma once

#include <optional>
#include <vector>

#include "runtime/allowance.hpp"
#include "runtime/array.hpp"
#include "runtime/memory_pool.hpp"

namespace basalt::core {

class ColumnStore {
 public:
  // These take the size, element size and orientation of `shape`, and none of its entries.
  static std::optional<ColumnStore> on_gpus(const View& shape, Index nb,
                                            const std::vector<int>& gpus, Allowance& allowance);
  static ColumnStore on_host(const View& shape);
  static ColumnStore on_gpu(const View& shape, int gpu);

  // The bytes on the first of `gpus` GPUs, which has the most.
  static Index share(const View& shape, Index nb, Index gpus);

  // The whole matrix, as if all of it lay where this column does.
  [[nodiscard]] Array around_column(Index column) const;

  [[nodiscard]] Index nb() const { return nb_; }
  [[nodiscard]] const std::vector<int>& places() const { return places_; }

 private:
  ColumnStore(const View& shape, Index nb, std::vector<int> places)
      : shape_(shape), nb_(nb), places_(std::move(places)) {}

  View shape_;
  Index nb_;
  std::vector<int> places_;
  std::vector<Block> blocks_;
};

}  // namespace basalt::core
