# Builds StarPU for SimGrid, or finds it in the cache, as the target basalt_simulated_starpu.
set(starpu_arguments --simgrid)
if(BASALT_STARPU_TARBALL)
  list(APPEND starpu_arguments --tarball ${BASALT_STARPU_TARBALL})
endif()
pkg_get_variable(simgrid_description_folder simgrid pcfiledir)

file(GLOB simgrid_patches CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/starpu/simgrid/*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${simgrid_patches})
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}"
          "CMAKE_COMMAND=${CMAKE_COMMAND}"
          --modify "PKG_CONFIG_PATH=path_list_prepend:${hwloc_description_folder}"
          --modify "PKG_CONFIG_PATH=path_list_prepend:${simgrid_description_folder}" --
          ${PROJECT_SOURCE_DIR}/scripts/build-starpu ${starpu_arguments}
  OUTPUT_VARIABLE simulated_prefix OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

add_library(basalt_simulated_starpu STATIC IMPORTED)
set_target_properties(basalt_simulated_starpu PROPERTIES
  IMPORTED_LOCATION ${simulated_prefix}/lib/libstarpu-1.4.a
  INTERFACE_INCLUDE_DIRECTORIES ${simulated_prefix}/include)
target_link_libraries(basalt_simulated_starpu INTERFACE PkgConfig::simgrid PkgConfig::hwloc
                      Threads::Threads ${CMAKE_DL_LIBS} m)
