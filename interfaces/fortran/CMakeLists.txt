# The module `basalt`. Its source is installed even where there is no Fortran compiler.
set(source_folder ${CMAKE_INSTALL_DATADIR}/basalt/fortran)
install(FILES basalt.F90 basalt_routines.inc basalt_functions.inc basalt_generated.inc
              basalt_mpi.F90 basalt_grid.inc BasaltFortran.cmake
        DESTINATION ${source_folder})

if(NOT CMAKE_Fortran_COMPILER_LOADED)
  if(BASALT_BUILD_TESTS)
    add_test(NAME fortran COMMAND ${CMAKE_COMMAND} -E echo "no Fortran compiler")
    set_tests_properties(fortran PROPERTIES SKIP_REGULAR_EXPRESSION "no Fortran compiler")
  endif()
  return()
endif()

include(BasaltFortran.cmake)
basalt_add_fortran(${CMAKE_CURRENT_SOURCE_DIR})
# The module only passes arguments on, and more optimization would triple its compile time.
target_compile_options(basalt_fortran PRIVATE -O1)

if(PROJECT_IS_TOP_LEVEL)
  set(module_folder ${CMAKE_INSTALL_LIBDIR}/basalt/fortran)
  install(TARGETS basalt_fortran)
  install(DIRECTORY $<TARGET_PROPERTY:basalt_fortran,Fortran_MODULE_DIRECTORY>/
          DESTINATION ${module_folder})
  basalt_install_pkg_config(basalt-fortran
    DESCRIPTION "Basalt's Fortran module, for ${CMAKE_Fortran_COMPILER_ID} ${CMAKE_Fortran_COMPILER_VERSION}"
    REQUIRES basalt CFLAGS "-I\${libdir}/basalt/fortran" LIBS "-L\${libdir} -lbasalt_fortran")
endif()

if(BASALT_BUILD_TESTS)
  add_executable(fortran_test tests/fortran_test.F90)
  target_link_libraries(fortran_test PRIVATE Basalt::fortran)
  target_compile_options(fortran_test PRIVATE -O0)
  add_test(NAME fortran COMMAND fortran_test)
  # The lines of BASALT_VERBOSE show that the settings arrived, and that tasks ran.
  set_tests_properties(fortran PROPERTIES TIMEOUT 120
                       PASS_REGULAR_EXPRESSION "zgesv[^\n]* tasks=[1-9].*all [0-9]+ checks passed")
endif()

if(BASALT_BUILD_TESTS AND BASALT_WITH_CUDA)
  add_executable(fortran_device_test tests/device_test.f90)
  target_link_libraries(fortran_device_test PRIVATE Basalt::fortran CUDA::cudart)
  add_test(NAME fortran.gpu COMMAND fortran_device_test)
  set_tests_properties(fortran.gpu PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77)
  if(BASALT_BUILD_PROGRAMS AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_test(NAME emulator.fortran COMMAND fortran_device_test)
    set_tests_properties(emulator.fortran PROPERTIES TIMEOUT 120
      ENVIRONMENT LD_PRELOAD=$<TARGET_FILE_NAME:basalt_emulated>
      ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  endif()
endif()
