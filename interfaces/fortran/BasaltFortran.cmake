# Makes Basalt::fortran from the module's source, with the calling project's own Fortran compiler.
function(basalt_add_fortran source_folder)
  set(modules ${CMAKE_CURRENT_BINARY_DIR}/basalt_modules)
  add_library(basalt_fortran STATIC ${ARGN} ${source_folder}/basalt.F90)
  add_library(Basalt::fortran ALIAS basalt_fortran)
  set_target_properties(basalt_fortran PROPERTIES
                        Fortran_MODULE_DIRECTORY ${modules} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(basalt_fortran INTERFACE ${modules})
  target_link_libraries(basalt_fortran PUBLIC Basalt::basalt)
endfunction()
