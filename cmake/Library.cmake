# libbasalt.
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS
     runtime/*.cpp codelets/*.cpp algorithms/*.cpp drivers/*.cpp interfaces/c/*.cpp backends/cpu/*.cpp)
# libbasalt_mpi adds the mpi folders, and the BLAS decides on its setup.
list(FILTER host_sources EXCLUDE REGEX "/(runtime|drivers)/mpi/[^/]*$|_setup\\.cpp$")
list(APPEND host_sources ${BASALT_BLAS_SETUP})
if(BASALT_WITH_CUDA)
  file(GLOB gpu_sources CONFIGURE_DEPENDS backends/cuda/*.cpp backends/cuda/int8/*.cpp)
  file(GLOB BASALT_KERNEL_SOURCES CONFIGURE_DEPENDS backends/cuda/*/*.cu)
  list(FILTER BASALT_KERNEL_SOURCES EXCLUDE REGEX "/hopper\\.cu$")
else()
  set(gpu_sources backends/no_cuda/backend.cpp)
endif()
if(BASALT_WITH_OPENCL)
  file(GLOB opencl_sources CONFIGURE_DEPENDS backends/opencl/*.cpp backends/opencl/kernels/*.cpp)
else()
  set(opencl_sources backends/no_opencl/backend.cpp)
endif()

add_library(basalt_objects OBJECT ${host_sources} ${gpu_sources} ${opencl_sources})
if(BASALT_WITH_OPENCL)
  basalt_embed_opencl_kernels(basalt_objects)
  target_compile_definitions(basalt_objects PRIVATE CL_TARGET_OPENCL_VERSION=120)
endif()
target_include_directories(basalt_objects PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(basalt_objects PRIVATE basalt_starpu)
set_target_properties(basalt_objects PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set_source_files_properties(interfaces/c/control.cpp PROPERTIES
                            COMPILE_DEFINITIONS BASALT_VERSION_TEXT="${PROJECT_VERSION}")

# Makes a shared library of the host code, with StarPU, hwloc and the BLAS hidden inside it. A
# second argument names another list of exports.
function(basalt_link_library target)
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  if(ARGC GREATER 1)
    set(exports ${ARGV1})
  endif()
  target_link_libraries(${target} PRIVATE basalt_objects basalt_starpu basalt_blas)
  basalt_link_private_runtime(${target} ${exports})
  # nodelete: dlclose must not unmap the code of sleeping workers.
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined
                      LINKER:--as-needed LINKER:-z,nodelete)
endfunction()

# Makes a library open CUDA's libraries itself, when it first needs them. It seeks them as if it were
# linked to them.
function(basalt_load_cuda_late target)
  target_link_libraries(${target} PRIVATE basalt_cuda_loader)
  set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY None)
  if(CMAKE_INSTALL_RPATH_USE_LINK_PATH)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${BASALT_CUDA_LIBRARIES})
  endif()
endfunction()

add_library(basalt SHARED ${BASALT_KERNEL_SOURCES})
add_library(Basalt::basalt ALIAS basalt)
basalt_link_library(basalt)
target_include_directories(basalt INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(basalt PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      LINKER_LANGUAGE CXX BUILD_WITH_INSTALL_RPATH ON)
if(BASALT_WITH_CUDA)
  target_include_directories(basalt PRIVATE backends/cuda/kernels/intrinsics)
  # Its instructions exist on one architecture only, whichever others are asked for.
  add_library(basalt_hopper OBJECT backends/cuda/int8/hopper.cu)
  set_target_properties(basalt_hopper PROPERTIES CUDA_ARCHITECTURES OFF)
  target_compile_options(basalt_hopper PRIVATE -gencode=arch=compute_90a,code=sm_90a)
  target_include_directories(basalt_hopper PRIVATE $<TARGET_PROPERTY:basalt,INCLUDE_DIRECTORIES>)
  target_sources(basalt PRIVATE $<TARGET_OBJECTS:basalt_hopper>)

  file(GLOB loader_sources CONFIGURE_DEPENDS backends/cuda/loader/*.cpp)
  add_library(basalt_cuda_loader OBJECT ${loader_sources})
  target_include_directories(basalt_cuda_loader PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(basalt_cuda_loader SYSTEM PRIVATE ${BASALT_CUDA_HEADERS})
  basalt_load_cuda_late(basalt)
endif()
install(TARGETS basalt EXPORT BasaltTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/basalt TYPE INCLUDE PATTERN "*mpi*" EXCLUDE PATTERN "grid*" EXCLUDE)
