# Builds the private StarPU, or finds it in the cache, as the target basalt_starpu.
set(BASALT_STARPU_TARBALL "$ENV{BASALT_STARPU_TARBALL}" CACHE FILEPATH
    "StarPU 1.4 source tarball; downloaded when empty")

include(${CMAKE_CURRENT_LIST_DIR}/Prerequisites.cmake)

# basalt_add_starpu(<target> PACKAGES <pkg-config name>... [ARGUMENTS <for build-starpu>...])
# Imports a static StarPU as the target, and sets starpu_prefix to where it lies.
function(basalt_add_starpu target)
  cmake_parse_arguments(PARSE_ARGV 1 starpu "" "" "PACKAGES;ARGUMENTS")
  if(BASALT_STARPU_TARBALL)
    list(APPEND starpu_ARGUMENTS --tarball ${BASALT_STARPU_TARBALL})
  endif()
  if(BASALT_SANITIZE STREQUAL thread)
    list(APPEND starpu_ARGUMENTS --tsan)
  endif()
  set(environment "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}" "CMAKE_COMMAND=${CMAKE_COMMAND}")
  if(BASALT_WITH_CUDA)
    list(APPEND environment --modify "PATH=path_list_append:${CUDAToolkit_BIN_DIR}")
  endif()
  # StarPU's configure must find what we found, also in a prefix that only CMake was told.
  foreach(package IN LISTS starpu_PACKAGES)
    pkg_get_variable(description_folder ${package} pcfiledir)
    list(APPEND environment --modify "PKG_CONFIG_PATH=path_list_prepend:${description_folder}")
  endforeach()

  set(script ${PROJECT_SOURCE_DIR}/scripts/build-starpu)
  file(GLOB_RECURSE patches CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/starpu/*.patch)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script} ${patches})
  execute_process(COMMAND ${CMAKE_COMMAND} -E env ${environment} -- ${script} ${starpu_ARGUMENTS}
                  OUTPUT_VARIABLE starpu_prefix OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)

  add_library(${target} STATIC IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${starpu_prefix}/lib/libstarpu-1.4.a
                        INTERFACE_INCLUDE_DIRECTORIES ${starpu_prefix}/include)
  list(TRANSFORM starpu_PACKAGES PREPEND PkgConfig::)
  target_link_libraries(${target} INTERFACE ${starpu_PACKAGES} Threads::Threads ${CMAKE_DL_LIBS} m)
  return(PROPAGATE starpu_prefix)
endfunction()

if(BASALT_WITH_CUDA)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include)
  file(REAL_PATH ${cuda_include}/cuda_runtime_api.h cuda_header)
  cmake_path(GET cuda_header PARENT_PATH cuda_include)
  cmake_path(GET cuda_include PARENT_PATH cuda_root)
  basalt_add_starpu(basalt_starpu PACKAGES hwloc ARGUMENTS --cuda ${cuda_root})
  target_include_directories(basalt_starpu INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
else()
  basalt_add_starpu(basalt_starpu PACKAGES hwloc)
endif()
set(BASALT_STARPU_PREFIX ${starpu_prefix} CACHE INTERNAL "Where the private StarPU is")
