# The installed tree. Each target has its own install() rule, in the export set BasaltTargets.
include(GNUInstallDirs)

# The tree may be moved, so its files find each other by relative paths. CUDA and hwloc are also
# sought where the build found them. Installed targets set BUILD_WITH_INSTALL_RPATH: CMake would
# otherwise pad their path in the build folder with colons, which name the working directory.
file(RELATIVE_PATH libraries_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
list(PREPEND CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${libraries_from_programs})
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(EXPORT BasaltTargets NAMESPACE Basalt:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Basalt)
