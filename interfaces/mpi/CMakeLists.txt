# libbasalt_mpi: all of libbasalt, with the routines of basalt_mpi.h. See docs/cluster.md.
set(BASALT_MPI AUTO CACHE STRING "Build libbasalt_mpi: AUTO, ON or OFF")
set_property(CACHE BASALT_MPI PROPERTY STRINGS AUTO ON OFF)
string(TOUPPER "${BASALT_MPI}" mpi_choice)
if(NOT mpi_choice MATCHES "^(AUTO|ON|OFF)$")
  message(FATAL_ERROR "BASALT_MPI is '${BASALT_MPI}'; it must be AUTO, ON or OFF")
elseif(mpi_choice STREQUAL "OFF")
  return()
endif()
find_package(MPI 3 QUIET GLOBAL COMPONENTS C)
if(NOT MPI_C_FOUND)
  if(mpi_choice STREQUAL "ON")
    message(FATAL_ERROR "BASALT_MPI is ON, but MPI 3 was not found. Put mpicc on PATH.")
  endif()
  message(STATUS "Basalt: no MPI found; libbasalt_mpi is left out")
  return()
endif()
message(STATUS "Basalt: libbasalt_mpi uses ${MPI_C_COMPILER}")

file(GLOB mpi_sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/drivers/mpi/*.cpp
     ${PROJECT_SOURCE_DIR}/runtime/mpi/*.cpp)
set(without_cxx_bindings OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
add_library(basalt_mpi_objects OBJECT ${mpi_sources})
target_compile_definitions(basalt_mpi_objects PRIVATE ${without_cxx_bindings})
set_source_files_properties(generated.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(basalt_mpi_objects PRIVATE basalt_objects MPI::MPI_C)
set_target_properties(basalt_mpi_objects PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(basalt_mpi SHARED $<TARGET_OBJECTS:basalt_mpi_objects>)
add_library(Basalt::mpi ALIAS basalt_mpi)
target_link_libraries(basalt_mpi PUBLIC MPI::MPI_C)
basalt_link_library(basalt_mpi)
if(BASALT_WITH_CUDA)
  target_sources(basalt_mpi PRIVATE "$<FILTER:$<TARGET_OBJECTS:basalt>,INCLUDE,\\.cu\\.o$>"
                 $<TARGET_OBJECTS:basalt_hopper>)
  add_dependencies(basalt_mpi basalt)
  basalt_load_cuda_late(basalt_mpi)
endif()
target_include_directories(basalt_mpi INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(basalt_mpi INTERFACE ${without_cxx_bindings})
set_target_properties(basalt_mpi PROPERTIES EXPORT_NAME mpi VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR} BUILD_WITH_INSTALL_RPATH ON)

# Apart from the other targets, so that programs without MPI can find those.
install(TARGETS basalt_mpi EXPORT BasaltMpiTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT BasaltMpiTargets NAMESPACE Basalt:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Basalt)
install(FILES ${PROJECT_SOURCE_DIR}/include/basalt/basalt_mpi.h
              ${PROJECT_SOURCE_DIR}/include/basalt/mpi_routines.h
              ${PROJECT_SOURCE_DIR}/include/basalt/grid_routines.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/basalt)
basalt_install_pkg_config(basalt-mpi DESCRIPTION "Basalt across MPI ranks; compile with mpicc"
                          CFLAGS "-I\${includedir}" LIBS "-L\${libdir} -lbasalt_mpi")
