#include "algorithms/traits.hpp"

namespace basalt::core {

using namespace tuning;

Tiling TileRequest::cut(Index nb, Index tile_rows) const {
  const Index mb = tile_height(order, tile_rows, nb);
  return {gpus > 0 ? mb : std::min(mb, round_up(tallest_core_tile, nb)), nb};
}

Index TileRequest::core_width(Index steps_each, Index narrowest, Index widest) const {
  const Index steps = std::max<Index>(steps_each * cpus, 16);
  return std::clamp(round_up(columns / steps, 32), narrowest, widest);
}

Index TileRequest::gpu_width() const {
  if (columns <= narrow_tiles_up_to * std::max<Index>(gpus - 1, 1)) return widened(narrow_gpu_tile);
  return widened(columns <= wide_tiles_beyond * gpus ? gpu_tile : wide_gpu_tile);
}

Index TileRequest::gpu_width_for_few_steps() const {
  const bool is_vast = columns >= widest_tiles_from * (memory == Memory::device ? 1 : 2);
  return gpus == 1 && precision == Precision::d && is_vast ? widened(widest_gpu_tile) : gpu_width();
}

Index TileRequest::widened(Index nb) const {
  const Index wide =
      columns >= widest_tiles_from * gpus ? deepest_int8_tile : std::min(2 * nb, widest_gpu_tile);
  return wide >= int8_depth ? wide : nb;
}

// A matrix in host memory has more tile rows, so that less of it must travel before work can begin.
Tiling default_tiles(const TileRequest& request) {
  if (request.gpus == 0)
    return request.cut(request.core_width(2), std::max<Index>(request.cpus / 2, 2));
  return request.cut(request.gpu_width(), request.memory == Memory::device ? 4 : 8);
}

}  // namespace basalt::core
