# The MEX functions for Octave, in lib/basalt/octave of the build folder and of the installed tree.
option(BASALT_OCTAVE "Build the MEX functions, if Octave is found" ${PROJECT_IS_TOP_LEVEL})
find_program(BASALT_MKOCTFILE mkoctfile)
set(octave_headers "")
if(BASALT_OCTAVE AND BASALT_MKOCTFILE)
  # Debian's octave package has a mkoctfile that only asks for octave-dev.
  execute_process(COMMAND ${BASALT_MKOCTFILE} -p OCTINCLUDEDIR ERROR_QUIET
                  OUTPUT_VARIABLE octave_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT EXISTS "${octave_headers}/mex.h")
  if(BASALT_BUILD_TESTS)
    add_test(NAME octave.functions COMMAND ${CMAKE_COMMAND} -E echo
             "skipped: needs Octave and its headers")
    set_tests_properties(octave.functions PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  endif()
  return()
endif()

set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/basalt/octave)
set(functions basalt_inertia basalt_inv basalt_lu basalt_mtimes basalt_qr basalt_solve)
set(mex_files)
foreach(function IN LISTS functions)
  add_library(${function}_mex OBJECT ${function}.cpp)
  target_include_directories(${function}_mex SYSTEM PRIVATE ${octave_headers})
  target_include_directories(${function}_mex PRIVATE ${PROJECT_SOURCE_DIR}/include)
  configure_file(${function}.m ${folder}/${function}.m COPYONLY)
  # mkoctfile knows what its own version of Octave wants linked in. It hands the flags to a shell.
  add_custom_command(OUTPUT ${folder}/${function}.mex WORKING_DIRECTORY ${folder}
    COMMAND ${BASALT_MKOCTFILE} --mex -o ${function}.mex $<TARGET_OBJECTS:${function}_mex>
            -L../.. -lbasalt "-Wl,-rpath,'$ORIGIN/../..'"
    DEPENDS basalt ${function}_mex $<TARGET_OBJECTS:${function}_mex> VERBATIM)
  list(APPEND mex_files ${folder}/${function}.mex)
  install(FILES ${function}.m ${folder}/${function}.mex
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/basalt/octave)
endforeach()
add_custom_target(basalt_octave ALL DEPENDS ${mex_files})

if(BASALT_BUILD_TESTS)
  get_filename_component(octave_programs ${BASALT_MKOCTFILE} DIRECTORY)
  find_program(BASALT_OCTAVE_CLI octave-cli HINTS ${octave_programs} REQUIRED)
  set(octave ${BASALT_OCTAVE_CLI} --norc --no-history --path ${folder})
  add_test(NAME octave.functions COMMAND ${octave} --eval "exit(!test('functions.tst'))"
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  add_test(NAME octave.through_the_graph COMMAND ${octave} --eval "exit(!test('functions.tst'))"
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  add_test(NAME examples.factor_and_clear
           COMMAND ${octave} ${PROJECT_SOURCE_DIR}/examples/factor_and_clear.m)
  set_tests_properties(octave.through_the_graph PROPERTIES
    ENVIRONMENT "BASALT_SMALL=0;BASALT_TILE=16;BASALT_VERBOSE=1"
    FAIL_REGULAR_EXPRESSION "m=[1-9][0-9]+ n=[1-9][0-9]+ tasks=0")
  set_tests_properties(octave.functions octave.through_the_graph examples.factor_and_clear
                       PROPERTIES TIMEOUT 120)
endif()
