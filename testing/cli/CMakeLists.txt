find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

add_executable(matrix_file_tests matrix_file_test.cpp)
target_link_libraries(matrix_file_tests PRIVATE basalt_matrix_files ZLIB::ZLIB GTest::gtest_main)
add_test(NAME cli.matrix_files COMMAND matrix_file_tests)
set_tests_properties(cli.matrix_files PROPERTIES TIMEOUT 120)

set(paths BASALT_PROGRAM=$<TARGET_FILE:basalt_cli> BASALT_LIBRARY=$<TARGET_FILE:basalt>
          BASALT_SPOIL_LIBRARY=$<TARGET_FILE:basalt_spoil>)
if(TARGET basalt_emulated)
  list(APPEND paths BASALT_EMULATED_LIBRARY=$<TARGET_FILE:basalt_emulated>)
endif()
foreach(group IN ITEMS results other_systems stability refusals output shared_matrices records
                       saved_factors scratch tools)
  add_test(NAME cli.${group}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${group}.py)
  set_tests_properties(cli.${group} PROPERTIES
    ENVIRONMENT "${paths}" TIMEOUT 300 SKIP_RETURN_CODE 77)
endforeach()

if(BASALT_TEST_PYTHON)
  add_test(NAME cli.formats COMMAND ${BASALT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_formats.py)
  set_tests_properties(cli.formats PROPERTIES ENVIRONMENT "${paths}" TIMEOUT 300 SKIP_RETURN_CODE 77)
endif()

option(BASALT_BUILD_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)
if(BASALT_BUILD_FUZZERS)
  # Its own copy of the readers, so that only this program carries the instrumentation.
  get_target_property(reader_sources basalt_matrix_files SOURCES)
  list(TRANSFORM reader_sources PREPEND ${PROJECT_SOURCE_DIR}/interfaces/cli/files/)
  add_executable(fuzz_matrix_file fuzz_matrix_file.cpp ${reader_sources})
  target_include_directories(fuzz_matrix_file PRIVATE
    $<TARGET_PROPERTY:basalt_matrix_files,INCLUDE_DIRECTORIES>)
  target_link_libraries(fuzz_matrix_file PRIVATE ZLIB::ZLIB $<TARGET_NAME_IF_EXISTS:PkgConfig::containers>)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz_matrix_file PRIVATE ${sanitizers} -g -O1)
  target_link_options(fuzz_matrix_file PRIVATE ${sanitizers})
endif()
