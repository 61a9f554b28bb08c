add_subdirectory(files)

find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)

add_executable(basalt_cli
  accuracy.cpp host_matrix.cpp interruption.cpp main.cpp output_file.cpp printing.cpp
  solve_and_invert.cpp)
set_target_properties(basalt_cli PROPERTIES OUTPUT_NAME basalt)
target_link_libraries(basalt_cli PRIVATE
  basalt basalt_matrix_files CLI11::CLI11 fmt::fmt-header-only)
