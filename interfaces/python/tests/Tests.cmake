# Lays the package out in build/python, and tests it there.
function(has_test_modules result candidate)
  execute_process(COMMAND ${candidate} -c "import numpy, pytest, scipy"
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# The module keeps to the stable ABI, so the headers need not be those of the Python that runs it.
find_package(Python3 3.9 QUIET COMPONENTS Interpreter Development.Module)
find_program(BASALT_TEST_PYTHON python3 VALIDATOR has_test_modules
             DOC "A Python with NumPy, SciPy and pytest")
if(NOT Python3_Development.Module_FOUND OR NOT BASALT_TEST_PYTHON)
  add_test(NAME python.package COMMAND ${CMAKE_COMMAND} -E echo
           "skipped: needs Python's headers, NumPy, SciPy and pytest")
  set_tests_properties(python.package PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

set(python_path ${PROJECT_BINARY_DIR}/python)
add_native_module(Basalt::basalt)
set_target_properties(basalt_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${python_path}/basalt)
file(MAKE_DIRECTORY ${python_path}/basalt)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} basalt/*.py* basalt/py.typed)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${python_path}/${source} SYMBOLIC)
endforeach()

function(add_python_test name)
  add_test(NAME ${name} COMMAND ${BASALT_TEST_PYTHON} -B ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${python_path} TIMEOUT 300)
endfunction()

set(pytest -m pytest -q -p no:cacheprovider)
add_python_test(python.package ${pytest} ${CMAKE_CURRENT_LIST_DIR})
foreach(example IN ITEMS gaussian_process interior_point least_squares schur_complement)
  add_python_test(examples.${example} ${basalt_root}/examples/${example}.py 600)
endforeach()
if(BASALT_WITH_CUDA AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_python_test(emulator.python ${pytest} ${CMAKE_CURRENT_LIST_DIR}/test_on_gpus.py
                  ${CMAKE_CURRENT_LIST_DIR}/test_stability.py)
  add_python_test(emulator.python_files ${pytest} ${CMAKE_CURRENT_LIST_DIR}/test_saved_factors.py
                  -k z-)
  set_property(TEST emulator.python_files APPEND PROPERTY ENVIRONMENT BASALT_EMULATED_GPUS=2)
  set_tests_properties(emulator.python emulator.python_files PROPERTIES ENVIRONMENT_MODIFICATION
    "LD_PRELOAD=set:$<TARGET_FILE_NAME:basalt_emulated>;LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:basalt_emulated>")
endif()
