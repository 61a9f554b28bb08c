# libbasalt_lapack: LAPACK's symbols over Basalt. See docs/lapack.md.
add_library(basalt_lapack SHARED accuracy.cpp fallback.cpp outputs.cpp own_lapack.cpp room.cpp
            routines.cpp)
add_library(Basalt::lapack ALIAS basalt_lapack)
target_link_libraries(basalt_lapack PRIVATE basalt ${CMAKE_DL_LIBS})
target_compile_options(basalt_lapack PRIVATE -Os)
set_target_properties(basalt_lapack PROPERTIES
  EXPORT_NAME lapack VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden BUILD_WITH_INSTALL_RPATH ON)
basalt_link_private_runtime(basalt_lapack ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A program that calls it only through LAPACKE or another library would otherwise drop it.
target_link_options(basalt_lapack INTERFACE LINKER:--no-as-needed)
install(TARGETS basalt_lapack EXPORT BasaltTargets)

if(BASALT_BUILD_PROGRAMS AND BASALT_BUILD_TESTS)
  add_subdirectory(tests)
endif()
