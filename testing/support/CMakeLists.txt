# What the unit tests, the testers and the benchmark share. It never calls the library.
find_package(LAPACK REQUIRED)

add_library(basalt_test_support STATIC
  accuracy.cpp buffer.cpp generators.cpp lapack.cpp matrix_source.cpp parallel.cpp probes.cpp)
target_include_directories(basalt_test_support PUBLIC
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(basalt_test_support PRIVATE LAPACK::LAPACK Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(basalt_test_support PRIVATE -fopenmp-simd)
if(BASALT_WITH_CUDA)
  target_sources(basalt_test_support PRIVATE gpu_cuda.cpp)
  target_link_libraries(basalt_test_support PRIVATE CUDA::cudart)
else()
  target_sources(basalt_test_support PRIVATE gpu_no_cuda.cpp)
endif()
