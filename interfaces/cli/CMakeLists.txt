add_subdirectory(files)

find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)

add_executable(basalt_cli
  accuracy.cpp machine/check.cpp computation.cpp file_matrix.cpp host_matrix.cpp interruption.cpp main.cpp
  output_file.cpp printing.cpp solve_and_invert.cpp machine/trial.cpp machine/tune.cpp)
# These only steer, and optimizing them would double their compile time.
set_source_files_properties(machine/check.cpp computation.cpp machine/tune.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(machine/trial.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_target_properties(basalt_cli PROPERTIES OUTPUT_NAME basalt)
target_link_libraries(basalt_cli PRIVATE
  basalt basalt_matrix_files CLI11::CLI11 ${basalt_fmt} Threads::Threads)
