# Builds the private StarPU, or finds it in the cache, as the target basalt_starpu.
set(BASALT_STARPU_TARBALL "$ENV{BASALT_STARPU_TARBALL}" CACHE FILEPATH
    "StarPU 1.4 source tarball; downloaded when empty")

include(${CMAKE_CURRENT_LIST_DIR}/Prerequisites.cmake)

# StarPU's configure must find the hwloc that we found, also in a prefix that only CMake was told.
pkg_get_variable(hwloc_description_folder hwloc pcfiledir)

set(starpu_arguments)
if(BASALT_WITH_CUDA)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include)
  file(REAL_PATH ${cuda_include}/cuda_runtime_api.h cuda_header)
  cmake_path(GET cuda_header PARENT_PATH cuda_include)
  cmake_path(GET cuda_include PARENT_PATH cuda_root)
  list(APPEND starpu_arguments --cuda ${cuda_root})
endif()
if(BASALT_STARPU_TARBALL)
  list(APPEND starpu_arguments --tarball ${BASALT_STARPU_TARBALL})
endif()

file(GLOB starpu_patches CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/starpu/*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             ${starpu_patches} ${PROJECT_SOURCE_DIR}/scripts/build-starpu)
execute_process(
  COMMAND ${CMAKE_COMMAND} -E env "CC=${CMAKE_C_COMPILER}" "CXX=${CMAKE_CXX_COMPILER}"
          "CMAKE_COMMAND=${CMAKE_COMMAND}"
          --modify "PATH=path_list_append:${CUDAToolkit_BIN_DIR}"
          --modify "PKG_CONFIG_PATH=path_list_prepend:${hwloc_description_folder}" --
          ${PROJECT_SOURCE_DIR}/scripts/build-starpu ${starpu_arguments}
  OUTPUT_VARIABLE starpu_prefix OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
set(BASALT_STARPU_PREFIX ${starpu_prefix} CACHE INTERNAL "Where the private StarPU is")

add_library(basalt_starpu STATIC IMPORTED)
set_target_properties(basalt_starpu PROPERTIES
  IMPORTED_LOCATION ${BASALT_STARPU_PREFIX}/lib/libstarpu-1.4.a
  INTERFACE_INCLUDE_DIRECTORIES ${BASALT_STARPU_PREFIX}/include)
target_link_libraries(basalt_starpu INTERFACE PkgConfig::hwloc Threads::Threads ${CMAKE_DL_LIBS} m)
if(BASALT_WITH_CUDA)
  target_include_directories(basalt_starpu INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
endif()
