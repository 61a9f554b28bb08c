// Files whose sections each end in a checksum. Every failure throws BASALT_ERROR_FILE.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

#include "runtime/base/types.hpp"

namespace basalt::core {

// Fletcher's, with four 64-bit sums over 32-bit words. It keeps up with any disk.
struct Checksum {
  std::array<std::uint64_t, 4> sums{};

  // A whole number of words.
  void add(const void* data, Index bytes);
};

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Writes beside the path, and renames. So the file appears whole, or the path keeps what it held.
class FileWriter {
 public:
  // `bytes` is the least that the file will take.
  FileWriter(std::string path, Index bytes);
  FileWriter(const FileWriter&) = delete;
  FileWriter& operator=(const FileWriter&) = delete;
  ~FileWriter();

  void write(const void* data, Index bytes);
  void end_section();
  void commit();

 private:
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::string target_;
  std::string temporary_;
  OpenFile file_{nullptr, std::fclose};
  Index written_ = 0;
  Index most_bytes_ = unbounded;
  Checksum checksum_;
};

class FileReader {
 public:
  explicit FileReader(std::string path);

  [[nodiscard]] Index bytes_left() const { return bytes_left_; }
  void read(void* data, Index bytes);
  // `name` says what the section holds.
  void end_section(const char* name);
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  std::string path_;
  OpenFile file_{nullptr, std::fclose};
  Index bytes_left_ = 0;
  Checksum checksum_;
};

}  // namespace basalt::core
