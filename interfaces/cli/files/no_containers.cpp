// In place of the readers of .npz and .mat files, when their libraries are absent.
#include "interfaces/cli/files/parser.hpp"

namespace basalt::files {

std::unique_ptr<Parser> open_npz(const Source& /*source*/, const std::string& name) {
  throw FileError(name + ": reading a zip or .npz archive needs a build with libzip and matio");
}

std::unique_ptr<Parser> open_mat(const Source& /*source*/, const std::string& name) {
  throw FileError(name + ": reading a MATLAB file needs a build with libzip and matio");
}

}  // namespace basalt::files
