#include "runtime/platform/checked_file.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "runtime/base/error.hpp"

namespace basalt::core {
namespace {

static_assert(std::endian::native == std::endian::little, "the files hold numbers as they lie");

constexpr Index flush_step = Index{64} << 20;

std::string cause_of(int error) { return std::generic_category().message(error); }

}  // namespace

void Checksum::add(const void* data, Index bytes) {
  auto [a, b, c, d] = sums;
  for (Index i = 0; i < bytes; i += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, static_cast<const std::byte*>(data) + i, 4);
    d += c += b += a += word;
  }
  sums = {a, b, c, d};
}

FileWriter::FileWriter(std::string path, Index bytes) : path_(std::move(path)) {
  std::error_code error;
  target_ = std::filesystem::weakly_canonical(path_, error);
  if (error) fail(error.value());
  struct stat old {};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  if (replaces && !S_ISREG(old.st_mode))
    throw Error(BASALT_ERROR_FILE, "cannot write " + path_ + ": it is not a regular file");
  if (replaces && access(target_.c_str(), W_OK) != 0) fail(errno);
  // A write past this limit would end the process.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < static_cast<rlim_t>(unbounded))
    most_bytes_ = static_cast<Index>(limit.rlim_cur);
  if (bytes > most_bytes_) fail(EFBIG);

  static std::atomic<int> count = 0;
  const auto folder = std::filesystem::path(target_).parent_path();
  while (!file_) {
    temporary_ = folder / (".basalt-" + std::to_string(getpid()) + '-' + std::to_string(count++));
    file_.reset(std::fopen(temporary_.c_str(), "wbxe"));
    if (!file_ && errno != EEXIST) fail(errno);
  }
  if (replaces) fchmod(fileno(file_.get()), old.st_mode & ACCESSPERMS);
  // Only for speed. If the disk is full, a write will say so.
  fallocate(fileno(file_.get()), FALLOC_FL_KEEP_SIZE, 0, bytes);
}

FileWriter::~FileWriter() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void FileWriter::write(const void* data, Index bytes) {
  if ((written_ += bytes) > most_bytes_) fail(EFBIG);
  checksum_.add(data, bytes);
  if (bytes > 0 && std::fwrite(data, bytes, 1, file_.get()) != 1) fail(errno);
  // The disk then works while the rest is written, and not only in the last flush.
  if (written_ / flush_step != (written_ - bytes) / flush_step)
    sync_file_range(fileno(file_.get()), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void FileWriter::end_section() {
  const Checksum whole = checksum_;
  write(&whole, sizeof whole);
  checksum_ = {};
}

void FileWriter::commit() {
  if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0 ||
      std::fclose(file_.release()) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0)
    fail(errno);
  temporary_.clear();
}

void FileWriter::fail(int error) const {
  throw Error(BASALT_ERROR_FILE, "cannot write " + path_ + ": " + cause_of(error));
}

FileReader::FileReader(std::string path) : path_(std::move(path)) {
  // Opening a pipe could wait for ever.
  struct stat found {};
  if (stat(path_.c_str(), &found) != 0) refuse(cause_of(errno));
  if (!S_ISREG(found.st_mode)) refuse("it is not a regular file");
  file_.reset(std::fopen(path_.c_str(), "rbe"));
  if (!file_ || fstat(fileno(file_.get()), &found) != 0) refuse(cause_of(errno));
  bytes_left_ = found.st_size;
}

void FileReader::read(void* data, Index bytes) {
  if (bytes > 0 && std::fread(data, bytes, 1, file_.get()) != 1)
    refuse(std::ferror(file_.get()) != 0 ? cause_of(errno) : "the file is cut short");
  bytes_left_ -= bytes;
  checksum_.add(data, bytes);
}

void FileReader::end_section(const char* name) {
  const Checksum found = checksum_;
  Checksum given;
  read(&given, sizeof given);
  if (given.sums != found.sums)
    refuse(std::string("the checksum of ") + name + " is wrong, so the file was altered");
  checksum_ = {};
}

void FileReader::refuse(const std::string& cause) const {
  throw Error(BASALT_ERROR_FILE, "cannot read " + path_ + ": " + cause);
}

}  // namespace basalt::core
