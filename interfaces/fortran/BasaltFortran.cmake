# Makes Basalt::fortran from the module's source, with the calling project's own Fortran compiler.
function(basalt_add_fortran source_folder)
  set(modules ${CMAKE_CURRENT_BINARY_DIR}/basalt_modules)
  add_library(basalt_fortran STATIC ${ARGN} ${source_folder}/basalt.F90)
  add_library(Basalt::fortran ALIAS basalt_fortran)
  set_target_properties(basalt_fortran PROPERTIES
                        Fortran_MODULE_DIRECTORY ${modules} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(basalt_fortran INTERFACE ${modules})
  target_link_libraries(basalt_fortran PUBLIC Basalt::basalt)
  if(TARGET Basalt::mpi)
    add_library(basalt_fortran_mpi STATIC EXCLUDE_FROM_ALL ${source_folder}/basalt_mpi.F90)
    add_library(Basalt::fortran_mpi ALIAS basalt_fortran_mpi)
    set_target_properties(basalt_fortran_mpi PROPERTIES
                          Fortran_MODULE_DIRECTORY ${modules}_mpi POSITION_INDEPENDENT_CODE ON)
    target_include_directories(basalt_fortran_mpi INTERFACE ${modules}_mpi)
    target_link_libraries(basalt_fortran_mpi PUBLIC Basalt::mpi)
  endif()
endfunction()
