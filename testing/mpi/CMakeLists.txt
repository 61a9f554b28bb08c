# The tester, the benchmark and the tests of libbasalt_mpi. See docs/testers.md.
# The hot loops are all in basalt_test_support, and optimizing the rest would take longer than it runs.
add_compile_options(-O0)

add_library(basalt_mpi_trials STATIC
  support/dealt_inputs.cpp support/mpi_solver.cpp support/ranks.cpp)
target_link_libraries(basalt_mpi_trials PUBLIC basalt_trials basalt_mpi)
# No rank then loads cuSOLVER.
target_link_options(basalt_mpi_trials INTERFACE LINKER:--as-needed)

add_executable(basalt_mpi_tester tester.cpp)
target_link_libraries(basalt_mpi_tester PRIVATE basalt_tester_parts basalt_mpi_trials)
set_target_properties(basalt_mpi_tester PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS basalt_mpi_tester)

find_library(BASALT_SCALAPACK NAMES scalapack-openmpi scalapack
             DOC "ScaLAPACK, built on the same MPI: the peer in basalt_bench_mpi")
if(BASALT_SCALAPACK)
  find_package(CLI11 REQUIRED)
  add_executable(basalt_bench_mpi bench.cpp scalapack.cpp)
  target_link_libraries(basalt_bench_mpi PRIVATE basalt_mpi_trials CLI11::CLI11 ${BASALT_SCALAPACK}
                                                 ${CMAKE_DL_LIBS})
  add_dependencies(basalt_bench_mpi basalt_scalapack)
endif()

if(BASALT_BUILD_TESTS)
  add_subdirectory(tests)
endif()
