# Builds the private StarPU, or finds it in the cache, as the target basalt_starpu.
set(BASALT_STARPU_TARBALL "$ENV{BASALT_STARPU_TARBALL}" CACHE FILEPATH
    "StarPU 1.4 source tarball; downloaded when empty")

find_package(PkgConfig REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc>=2.0)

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
          "PATH=$ENV{PATH}:${CUDAToolkit_BIN_DIR}"
          ${PROJECT_SOURCE_DIR}/scripts/build-starpu ${starpu_arguments}
  OUTPUT_VARIABLE BASALT_STARPU_PREFIX OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

add_library(basalt_starpu STATIC IMPORTED)
set_target_properties(basalt_starpu PROPERTIES
  IMPORTED_LOCATION ${BASALT_STARPU_PREFIX}/lib/libstarpu-1.4.a
  INTERFACE_INCLUDE_DIRECTORIES ${BASALT_STARPU_PREFIX}/include)
target_link_libraries(basalt_starpu INTERFACE PkgConfig::hwloc Threads::Threads ${CMAKE_DL_LIBS} m)
if(BASALT_WITH_CUDA)
  target_include_directories(basalt_starpu INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
endif()
