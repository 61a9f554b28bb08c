# The hot loops are all in basalt_test_support, and this halves the compile time.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0)

find_package(CLI11 REQUIRED)
add_executable(basalt_bench fast_inputs.cpp flags.cpp gemm.cpp main.cpp results.cpp timings.cpp)
target_link_libraries(basalt_bench PRIVATE basalt_trials basalt CLI11::CLI11)
if(BASALT_WITH_CUDA)
  target_sources(basalt_bench PRIVATE gpu_work_cuda.cu)
  target_compile_options(basalt_bench PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
  add_executable(basalt_bench_function function.cpp function_cuda.cu)
  target_link_libraries(basalt_bench_function PRIVATE basalt_trials basalt CLI11::CLI11)
else()
  target_sources(basalt_bench PRIVATE gpu_work_no_cuda.cpp)
endif()

find_package(LAPACK REQUIRED)
add_executable(basalt_bench_embedding embedding.cpp)
target_link_libraries(basalt_bench_embedding PRIVATE basalt basalt_test_support LAPACK::LAPACK)
