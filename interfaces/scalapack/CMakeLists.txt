# libbasalt_scalapack: ScaLAPACK's symbols over libbasalt_mpi. See docs/scalapack.md.
if(NOT TARGET basalt_mpi)
  return()
endif()

add_library(basalt_scalapack SHARED call.cpp routines.cpp)
add_library(Basalt::scalapack ALIAS basalt_scalapack)
target_include_directories(basalt_scalapack PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(basalt_scalapack PRIVATE basalt_mpi ${CMAKE_DL_LIBS})
target_compile_options(basalt_scalapack PRIVATE -Os)
set_target_properties(basalt_scalapack PROPERTIES
  EXPORT_NAME scalapack VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden BUILD_WITH_INSTALL_RPATH ON)
basalt_link_private_runtime(basalt_scalapack ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A program that calls it only through another library would otherwise drop it.
target_link_options(basalt_scalapack INTERFACE LINKER:--no-as-needed)
install(TARGETS basalt_scalapack EXPORT BasaltMpiTargets)
