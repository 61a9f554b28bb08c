// A matrix on disk, tile after tile. The file has no name, so it cannot outlive the process.
#pragma once

#include <string>

#include "runtime/base/view.hpp"

namespace basalt::core {

class ScratchFile {
 public:
  // Transfers that keep to multiples of this bypass the page cache, which would be a second copy.
  static constexpr Index alignment = 4096;

  // Reserves the tiles that touch the band. All three count as the matrix lies in memory.
  ScratchFile(std::string folder, const View& shape, Tiling tiling, Band band);

  // The room that any one tile takes.
  [[nodiscard]] Index tile_bytes() const { return tile_bytes_; }
  // The tile that holds this entry. Its buffer is this object, and its entries have offsets in it.
  [[nodiscard]] View tile_at(Index row, Index col) const;

  void read(Index offset, void* to, Index bytes) const { transfer(offset, to, bytes, false); }
  void write(Index offset, void* from, Index bytes) const { transfer(offset, from, bytes, true); }

  // These copy a window of the matrix to and from host memory. The second spoils whatever lies
  // above and below the window in its tiles.
  void read(const View& window, const View& to) const;
  void write(const View& from, const View& window) const;

 private:
  struct Descriptor {
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();
    int number = -1;
  };

  void create();
  void reserve(Band band) const;
  void transfer(Index offset, void* memory, Index bytes, bool writes) const;
  template <class Visit>
  void for_each_run(const View& window, Visit visit) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string folder_;
  View shape_;
  Tiling tiling_;
  Index tile_bytes_;
  Descriptor cached_;
  Descriptor direct_;  // if the file system allows
};

}  // namespace basalt::core
