// Reads one array of NumPy's .npz, which is a zip archive of .npy files.
#include <zip.h>

#include <istream>
#include <vector>

#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {
namespace {

class Member final : public std::streambuf {
 public:
  Member(const Source& source, const std::string& name) : name_(name) {
    int code = 0;
    archive_.reset(zip_open(source.path.c_str(), ZIP_RDONLY, &code));
    if (!archive_) {
      zip_error_t error;
      zip_error_init_with_code(&error, code);
      const std::string cause = zip_error_strerror(&error);
      zip_error_fini(&error);
      fail(code == ZIP_ER_NOZIP ? "it is cut short or corrupt" : cause);
    }
    std::vector<std::string> arrays;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
      const char* found = zip_get_name(archive_.get(), i, 0);
      const std::string_view member = found != nullptr ? found : "";
      if (member.ends_with(".npy")) arrays.emplace_back(member.substr(0, member.size() - 4));
    }
    if (arrays.empty())
      throw FileError(name +
                      ": the file is a zip archive with no .npy file, such as a workbook; unpack "
                      "it, or save it as CSV");
    file_.reset(zip_fopen(archive_.get(), (choose_array(source, arrays) + ".npy").c_str(), 0));
    if (!file_) fail(zip_strerror(archive_.get()));
  }

 protected:
  int_type underflow() override {
    const zip_int64_t count = zip_fread(file_.get(), buffer_.data(), buffer_.size());
    if (count < 0) fail(zip_file_strerror(file_.get()));
    setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
    return count > 0 ? traits_type::to_int_type(buffer_.front()) : traits_type::eof();
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw FileError(name_ + ": the zip archive cannot be read: " + cause);
  }

  std::string name_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file_{nullptr, zip_fclose};
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16);
};

class NpzParser final : public Parser {
 public:
  NpzParser(const Source& source, const std::string& name) : Parser(name), member_(source, name) {
    stream_.exceptions(std::ios::badbit);  // Lets the archive's own errors through.
    array_ = open_npy(stream_, name);
    Header header = array_->header();
    header.format = Format::npz;
    set_header(header);
  }

  void read(const Entries& entries, const Progress& progress) override {
    array_->read(entries, progress);
    stream_.peek();  // The checksum is compared at the end.
  }

 private:
  Member member_;
  std::istream stream_{&member_};
  std::unique_ptr<Parser> array_;
};

}  // namespace

std::unique_ptr<Parser> open_npz(const Source& source, const std::string& name) {
  return std::make_unique<NpzParser>(source, name);
}

}  // namespace basalt::files
