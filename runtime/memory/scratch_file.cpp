#include "runtime/memory/scratch_file.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <vector>

#include "runtime/base/error.hpp"
#include "runtime/memory/copy.hpp"

namespace basalt::core {
namespace {

std::string in_words(int error) {
  return error == ENOSPC ? "the disk is full" : std::generic_category().message(error);
}

}  // namespace

ScratchFile::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

ScratchFile::ScratchFile(std::string folder, const View& shape, Tiling tiling, Band band)
    : folder_(std::move(folder)),
      shape_(shape),
      tiling_(tiling),
      tile_bytes_(round_up(bytes_of_copy(shape.block(0, 0, tiling.mb, tiling.nb)), alignment)) {
  create();
  reserve(band);
}

void ScratchFile::fail(const std::string& cause) const {
  throw Error(BASALT_ERROR_FILE, "cannot spill to the scratch folder '" + folder_ + "': " + cause);
}

void ScratchFile::create() {
  cached_.number = open(folder_.c_str(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
  // The file systems of clusters have no unnamed files. There it loses its name while still empty.
  if (cached_.number < 0 && errno == EOPNOTSUPP) {
    std::string name = folder_ + "/basalt-XXXXXX";
    cached_.number = mkostemp(name.data(), O_CLOEXEC);
    if (cached_.number >= 0) unlink(name.c_str());
  }
  if (cached_.number < 0) fail(in_words(errno));
  direct_.number = open(("/proc/self/fd/" + std::to_string(cached_.number)).c_str(),
                        O_RDWR | O_DIRECT | O_CLOEXEC);
}

// A full disk should end the call now, not after hours.
void ScratchFile::reserve(Band band) const {
  const auto for_each_offset = [&](auto visit) {
    for (Index col = 0; col < shape_.cols; col += tiling_.nb) {
      for (Index row = 0; row < shape_.rows; row += tiling_.mb) {
        const View tile = tile_at(row, col);
        if (band.from(row, col).touches(tile.rows, tile.cols)) visit(rebased(tile).source.offset);
      }
    }
  };
  Index bytes = 0;
  Index end = 0;
  for_each_offset([&](Index offset) {
    bytes += tile_bytes_;
    end = offset + tile_bytes_;
  });
  const std::string need = "the matrix needs " + std::to_string(bytes) + " bytes";

  // Passing this limit would kill the process.
  if (rlimit limit{};
      getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < static_cast<rlim_t>(end))
    fail(need + ", which is more than ulimit -f allows");
  if (struct statvfs disk{}; fstatvfs(cached_.number, &disk) == 0 && disk.f_blocks > 0) {
    if (const auto room = static_cast<Index>(disk.f_bavail * disk.f_frsize); room < bytes)
      fail("the disk is full: " + need + ", and " + std::to_string(room) + " are free");
  }
  for_each_offset([&](Index offset) {
    if (TEMP_FAILURE_RETRY(fallocate(cached_.number, 0, offset, tile_bytes_)) != 0 &&
        errno != EOPNOTSUPP)
      fail(in_words(errno));
  });
  if (ftruncate(cached_.number, end) != 0) fail(in_words(errno));
}

View ScratchFile::tile_at(Index row, Index col) const {
  const Index down = row / tiling_.mb;
  const Index across = col / tiling_.nb;
  const View shape = shape_.block(down * tiling_.mb, across * tiling_.nb, tiling_.mb, tiling_.nb);
  View tile = laid_out_in(const_cast<ScratchFile*>(this), shape, leading_dimension_of_copy(shape));
  tile.source.offset += (down + across * ceil_div(shape_.rows, tiling_.mb)) * tile_bytes_;
  return tile;
}

void ScratchFile::transfer(Index offset, void* memory, Index bytes, bool writes) const {
  for (auto* next = static_cast<std::byte*>(memory); bytes > 0;) {
    const bool is_aligned = (offset | bytes | reinterpret_cast<Index>(next)) % alignment == 0;
    const int file = is_aligned && direct_.number >= 0 ? direct_.number : cached_.number;
    const Index done = TEMP_FAILURE_RETRY(writes ? pwrite(file, next, bytes, offset)
                                                 : pread(file, next, bytes, offset));
    if (done <= 0) fail(in_words(done == 0 ? EIO : errno));
    next += done;
    offset += done;
    bytes -= done;
  }
}

// Calls visit(offset, memory, bytes, part, top, left) for the window's columns in each tile. `part`
// is the window's entries in that memory, and starts at (top, left) of the window.
template <class Visit>
void ScratchFile::for_each_run(const View& window, Visit visit) const {
  std::vector<std::byte> memory;
  for (Index left = 0, width = 0; left < window.cols; left += width) {
    for (Index top = 0, height = 0; top < window.rows; top += height) {
      const View tile = tile_at(window.row + top, window.col + left);
      const View run = tile.column_range(window.col + left - tile.col, window.cols - left);
      memory.resize(run.source.ld * run.cols * run.source.element_size);
      const View part = laid_out_in(memory.data(), run, run.source.ld)
                            .row_range(window.row + top - tile.row, window.rows - top);
      visit(rebased(run).source.offset, memory.data(), std::ssize(memory), part, top, left);
      height = part.rows;
      width = part.cols;
    }
  }
}

void ScratchFile::read(const View& window, const View& to) const {
  for_each_run(window, [&](Index offset, void* memory, Index bytes, const View& part, Index top,
                           Index left) {
    read(offset, memory, bytes);
    copy_on_host(part, to.block(top, left, part.rows, part.cols));
  });
}

void ScratchFile::write(const View& from, const View& window) const {
  for_each_run(window, [&](Index offset, void* memory, Index bytes, const View& part, Index top,
                           Index left) {
    copy_on_host(from.block(top, left, part.rows, part.cols), part);
    write(offset, memory, bytes);
  });
}

}  // namespace basalt::core
