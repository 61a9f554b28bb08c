// An array's entries on a given device, for work outside a task graph. This is the only way in
// which data moves there; in a graph, tiles follow their tasks' access modes.
#pragma once

#include <memory>
#include <optional>

#include "runtime/memory/array.hpp"
#include "runtime/memory/pool.hpp"

namespace basalt::core {

class MatrixMirror {
 public:
  // If the array lies on the device, the mirror is the array itself. Otherwise it is a copy, which
  // starts with the array's entries unless the access is write. In device memory, the band must be
  // everything. With a source, the entries are first taken from there.
  MatrixMirror(const Array& array, Device device, Access access, Band band = {},
               const std::optional<Source>& source = {});

  // Whether a pageable array is pinned while it is mirrored. With padding, its range may hold
  // others' data.
  static bool pins(const View& view);

  [[nodiscard]] const View& view() const { return copy_ ? copy_->mirror.view : view_; }

  // Unless the access is read, this writes the band to the array, and nothing else.
  void write_back() const;

 private:
  struct Copy {
    Array home;
    Access access;
    Band band;
    Block memory;
    Array mirror;
    Block bounce_memory;  // pinned
    Array bounce;
    bool is_whole = true;  // whether it crosses the bus in one copy, whatever its band
    std::optional<TemporaryPins> pins;
  };

  View view_;
  std::unique_ptr<Copy> copy_;
};

}  // namespace basalt::core
