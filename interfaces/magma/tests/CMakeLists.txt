find_package(GTest 1.12 REQUIRED)
find_package(LAPACK REQUIRED)

add_executable(magma_calls_test calls_test.cpp)
target_link_libraries(magma_calls_test PRIVATE Basalt::magma LAPACK::LAPACK GTest::gtest)
target_compile_options(magma_calls_test PRIVATE -O0)
if(BASALT_WITH_CUDA)
  target_link_libraries(magma_calls_test PRIVATE CUDA::cudart CUDA::cublas)
else()
  target_compile_definitions(magma_calls_test PRIVATE BASALT_MAGMA_WITHOUT_CUDA)
endif()
add_test(NAME magma.calls COMMAND magma_calls_test --gtest_brief=1)
add_test(NAME magma.results_with_rcond COMMAND magma_calls_test --gtest_filter=Results.*)
set_tests_properties(magma.results_with_rcond PROPERTIES ENVIRONMENT BASALT_RCOND=1)

# The emulator cannot run these kernels, so a GPU's paths are tested only where there is one.
foreach(bits 32 64)
  add_executable(magma_around_solves_${bits} around_solves_test.cpp)
  target_link_libraries(magma_around_solves_${bits} PRIVATE Basalt::magma GTest::gtest_main)
  target_compile_options(magma_around_solves_${bits} PRIVATE -O0)
  add_test(NAME magma.around_solves_${bits} COMMAND magma_around_solves_${bits} --gtest_brief=1)
endforeach()
target_compile_definitions(magma_around_solves_64 PRIVATE MAGMA_ILP64)

configure_file(solver_program.c solver_program.cpp COPYONLY)
add_executable(magma_program_c solver_program.c)
add_executable(magma_program_ilp64 solver_program.c)
add_executable(magma_program_cpp ${CMAKE_CURRENT_BINARY_DIR}/solver_program.cpp)
target_compile_definitions(magma_program_ilp64 PRIVATE MAGMA_ILP64)
foreach(form c ilp64 cpp)
  set_target_properties(magma_program_${form} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 11)
  target_compile_options(magma_program_${form} PRIVATE -pedantic-errors)
  target_link_libraries(magma_program_${form} PRIVATE Basalt::magma)
  add_test(NAME magma.program_${form} COMMAND magma_program_${form})
  add_test(NAME magma.program_${form}_without_init COMMAND magma_program_${form} without-init)
endforeach()

# The emulator's target is defined later, under the same condition.
if(BASALT_WITH_CUDA AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_test(NAME magma.emulated_calls COMMAND magma_calls_test --gtest_brief=1)
  add_test(NAME magma.emulated_program_ilp64 COMMAND magma_program_ilp64 without-init)
  set_tests_properties(magma.emulated_calls magma.emulated_program_ilp64 PROPERTIES
    ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE_NAME:basalt_emulated>;BASALT_EMULATED_GPUS=3"
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)
