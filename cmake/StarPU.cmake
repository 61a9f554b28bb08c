# Builds the private StarPU, or finds it in the cache, as the target basalt_starpu.
set(BASALT_STARPU_TARBALL "$ENV{BASALT_STARPU_TARBALL}" CACHE FILEPATH
    "StarPU 1.4 source tarball; downloaded when empty")

# basalt_add_starpu(<target> [PACKAGES <pkg-config name>...] ARGUMENTS <for build-starpu>...)
# Imports a static StarPU as the target, and sets starpu_prefix to where it lies.
function(basalt_add_starpu target)
  cmake_parse_arguments(PARSE_ARGV 1 starpu "" "" "PACKAGES;ARGUMENTS")
  if(BASALT_STARPU_TARBALL)
    list(APPEND starpu_ARGUMENTS --tarball ${BASALT_STARPU_TARBALL})
  endif()
  if(BASALT_SANITIZE STREQUAL thread)
    list(APPEND starpu_ARGUMENTS --tsan)
  endif()
  set(environment)
  if(BASALT_WITH_CUDA)
    list(APPEND environment --modify "PATH=path_list_append:${CUDAToolkit_BIN_DIR}")
  endif()
  # StarPU's configure must find what we found, also in a prefix that only CMake was told.
  foreach(package IN LISTS starpu_PACKAGES)
    pkg_get_variable(description_folder ${package} pcfiledir)
    list(APPEND environment --modify "PKG_CONFIG_PATH=path_list_prepend:${description_folder}")
  endforeach()
  basalt_build_dependency(starpu starpu_prefix ENVIRONMENT ${environment} ARGUMENTS ${starpu_ARGUMENTS})

  add_library(${target} STATIC IMPORTED)
  set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${starpu_prefix}/lib/libstarpu-1.4.a
                        INTERFACE_INCLUDE_DIRECTORIES ${starpu_prefix}/include)
  list(TRANSFORM starpu_PACKAGES PREPEND PkgConfig::)
  target_link_libraries(${target} INTERFACE ${starpu_PACKAGES} basalt_hwloc Threads::Threads
                        ${CMAKE_DL_LIBS} m rt)
  return(PROPAGATE starpu_prefix)
endfunction()

set(starpu_arguments --hwloc ${BASALT_HWLOC_PREFIX})
foreach(folder IN LISTS BASALT_CUDA_HEADERS)
  list(APPEND starpu_arguments --cuda-headers ${folder})
endforeach()
foreach(folder IN LISTS BASALT_CUDA_LIBRARIES)
  list(APPEND starpu_arguments --cuda-libraries ${folder})
endforeach()
if(BASALT_WITH_OPENCL)
  list(APPEND starpu_arguments --opencl-headers ${BASALT_OPENCL_HEADERS})
endif()
basalt_add_starpu(basalt_starpu ARGUMENTS ${starpu_arguments})
# Our hwloc.h comes first, since CUDA's folder may be a prefix that has another.
target_include_directories(basalt_starpu INTERFACE ${BASALT_HWLOC_PREFIX}/include ${BASALT_CUDA_HEADERS})
if(BASALT_WITH_OPENCL)
  target_include_directories(basalt_starpu INTERFACE ${BASALT_OPENCL_HEADERS})
endif()
set(BASALT_STARPU_PREFIX ${starpu_prefix} CACHE INTERNAL "Where the private StarPU is")
