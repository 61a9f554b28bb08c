set(debian_lapack /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/lapack)
set(BASALT_LAPACK_TESTS ${debian_lapack} CACHE PATH "Folder of LAPACK's xlintst? and ?test.in")
foreach(x s d c z ds zc)
  add_test(NAME lapack.xlintst${x} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lapack_suite.sh
           ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${BASALT_LAPACK_TESTS}/xlintst${x})
  # Tasks this short keep no more workers busy, and idle ones spin.
  set_tests_properties(lapack.xlintst${x} PROPERTIES ENVIRONMENT BASALT_NUM_CPUS=2)
endforeach()

add_executable(lapack_wide_caller wide_caller.c)
target_link_libraries(lapack_wide_caller PRIVATE Basalt::lapack)
add_test(NAME lapack.wide_integers COMMAND lapack_wide_caller)

foreach(kind narrow wide unknown)
  add_library(lapack_mock_${kind} SHARED mock_lapack.c)
  target_compile_definitions(lapack_mock_${kind} PUBLIC
                             INTEGER=$<IF:$<STREQUAL:${kind},narrow>,int32_t,int64_t>)
  add_library(lapack_module_${kind} MODULE module.c)
  target_link_libraries(lapack_module_${kind} PRIVATE lapack_mock_${kind})
endforeach()
target_compile_definitions(lapack_mock_unknown PRIVATE WITHOUT_ILAVER)

pkg_check_modules(lapacke QUIET IMPORTED_TARGET lapacke)
if(lapacke_FOUND)
  add_executable(lapacke_caller lapacke_caller.c)
  target_link_libraries(lapacke_caller PRIVATE PkgConfig::lapacke)
  add_executable(lapacke_caller_linked lapacke_caller.c)
  target_link_libraries(lapacke_caller_linked PRIVATE Basalt::lapack PkgConfig::lapacke)
endif()

# The system's own, for the sake of its NumPy.
find_program(BASALT_SYSTEM_PYTHON python3 HINTS /usr/bin)
set(python ${BASALT_SYSTEM_PYTHON} -B)
add_test(NAME lapack.symbols
         COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_symbols.py ${PROJECT_BINARY_DIR})
add_test(NAME lapack.symbols_with_rcond
         COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_symbols.py ${PROJECT_BINARY_DIR})
set_tests_properties(lapack.symbols_with_rcond PROPERTIES ENVIRONMENT BASALT_RCOND=1)
foreach(group Lapacke Python Octave Fallback Limits OpenedAtRunTime EmulatedGpu)
  add_test(NAME lapack.${group} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_programs.py
           ${PROJECT_BINARY_DIR} ${group})
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
