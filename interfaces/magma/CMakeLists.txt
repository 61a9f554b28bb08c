# libbasalt_magma: MAGMA's calls over Basalt. See docs/porting.md.
add_library(basalt_magma SHARED blas_on_cores.cpp)
add_library(Basalt::magma ALIAS basalt_magma)

# Everything that names magma_int_t is compiled once for each width.
foreach(bits 32 64)
  add_library(basalt_magma_${bits} OBJECT library.cpp memory.cpp print.cpp qr.cpp queued_calls.cpp
              queues.cpp solvers.cpp spread.cpp)
  target_include_directories(basalt_magma_${bits} PRIVATE include ${PROJECT_SOURCE_DIR}
                             ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(basalt_magma_${bits} PRIVATE BASALT_MAGMA_WITHOUT_CUDA
                             BASALT_MAGMA_WIDTH=bits_${bits})
  target_compile_options(basalt_magma_${bits} PRIVATE -Os)
  set_target_properties(basalt_magma_${bits} PROPERTIES CXX_VISIBILITY_PRESET hidden
                        VISIBILITY_INLINES_HIDDEN ON)
  target_sources(basalt_magma PRIVATE $<TARGET_OBJECTS:basalt_magma_${bits}>)
endforeach()
target_compile_definitions(basalt_magma_64 PRIVATE MAGMA_ILP64)

if(BASALT_WITH_CUDA)
  target_sources(basalt_magma PRIVATE cuda/blas.cu cuda/device.cpp)
  target_link_libraries(basalt_magma PRIVATE CUDA::cudart CUDA::cublas)
else()
  target_sources(basalt_magma PRIVATE no_cuda/device.cpp)
endif()
target_link_libraries(basalt_magma PRIVATE basalt INTERFACE m)
target_include_directories(basalt_magma PRIVATE ${PROJECT_SOURCE_DIR}
                           INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(basalt_magma PROPERTIES
  EXPORT_NAME magma VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden LINKER_LANGUAGE CXX BUILD_WITH_INSTALL_RPATH ON)
basalt_link_private_runtime(basalt_magma ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# The headers get a folder of their own, so that they never hide a real MAGMA's.
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/basalt/magma)
install(TARGETS basalt_magma EXPORT BasaltTargets INCLUDES DESTINATION ${header_folder})
install(DIRECTORY include/ DESTINATION ${header_folder})

if(BASALT_BUILD_PROGRAMS AND BASALT_BUILD_TESTS)
  add_subdirectory(tests)
endif()
