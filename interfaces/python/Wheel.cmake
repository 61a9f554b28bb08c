# What pip installs beside the Python files: the native module, and its own copy of libbasalt.
set(BASALT_PREBUILT "" CACHE PATH
    "Prefix or build folder of a Basalt of this version; when empty, the library is built")
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)

string(REGEX MATCH "^[0-9]+" major_version ${SKBUILD_PROJECT_VERSION})
if(BASALT_PREBUILT)
  file(REAL_PATH ${BASALT_PREBUILT} prefix BASE_DIRECTORY ${basalt_root} EXPAND_TILDE)
  find_file(library libbasalt.so.${SKBUILD_PROJECT_VERSION} NO_CACHE NO_DEFAULT_PATH
            PATHS ${prefix} PATH_SUFFIXES lib lib64 lib/${CMAKE_LIBRARY_ARCHITECTURE})
  if(NOT library)
    message(FATAL_ERROR "BASALT_PREBUILT is ${prefix}, which has no "
                        "lib/libbasalt.so.${SKBUILD_PROJECT_VERSION}")
  endif()
  add_native_module(${library})
else()
  add_subdirectory(${basalt_root} library EXCLUDE_FROM_ALL)
  add_native_module(Basalt::basalt)
  set(library $<TARGET_FILE:basalt>)
endif()

set_target_properties(basalt_python PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS basalt_python DESTINATION basalt COMPONENT python)
install(PROGRAMS ${library} DESTINATION basalt RENAME libbasalt.so.${major_version} COMPONENT python)
