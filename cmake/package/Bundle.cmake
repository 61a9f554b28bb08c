# CPack runs this on the staged tree. It adds the shared libraries that a bare node may lack, in a
# folder of their own, so that they shadow nothing when lib/ is on a search path.
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
find_program(patchelf patchelf)
if(NOT patchelf)
  message(FATAL_ERROR "Making the archive needs patchelf (Debian: patchelf).")
endif()

set(tree ${CPACK_TEMPORARY_DIRECTORY})
set(bin ${tree}/${CPACK_BASALT_BINDIR})
set(lib ${tree}/${CPACK_BASALT_LIBDIR})
set(bundled ${lib}/basalt/bundled)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  return(PROPAGATE output)
endfunction()

if(CPACK_BASALT_TESTS)
  file(GLOB tests ${CPACK_BASALT_BUILD}/bin/*_test ${CPACK_BASALT_BUILD}/bin/*_tests)
  file(GLOB preloaded ${CPACK_BASALT_BUILD}/lib/libbasalt_*.so)
  list(FILTER preloaded INCLUDE REGEX "_(emulated|logical_gpus|spoil)\\.so$")
  file(COPY ${tests} DESTINATION ${bin})
  file(COPY ${preloaded} DESTINATION ${lib})
endif()

file(GLOB candidates ${bin}/* ${lib}/libbasalt*.so*)
set(own)
foreach(file IN LISTS candidates)
  if(NOT IS_SYMLINK ${file})
    list(APPEND own ${file})
  endif()
endforeach()

# The C and C++ runtimes and the GPU's driver must be the node's own: an older copy would break the
# program that loads Basalt.
set(from_the_node "^(ld-linux.*|lib(c|m|dl|rt|pthread|mvec|stdc\\+\\+|gcc_s|cuda|nvidia-.*|mpi|open-pal|open-rte))\\.so")
set(from_cuda "^lib(cudart|cublas|cusolver|cusparse|nvJitLink)")
set(left_out ${from_the_node} "^libbasalt")
if(NOT CPACK_BASALT_CUDA_LIBRARIES)
  list(APPEND left_out ${from_cuda})
endif()
file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${own} PRE_EXCLUDE_REGEXES ${left_out}
     RESOLVED_DEPENDENCIES_VAR needed)

file(MAKE_DIRECTORY ${bundled})
foreach(library IN LISTS needed)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${bundled}/${name})
  # CUDA's libraries already look beside themselves.
  if(NOT name MATCHES ${from_cuda})
    run(${patchelf} --set-rpath $ORIGIN ${bundled}/${name})
    find_debian_licence(${library})
    if(licence)
      file(COPY_FILE ${licence} ${tree}/${CPACK_BASALT_LICENCES}/${owner}.txt)
    else()
      message(WARNING "No licence was found for ${library}: add it before you pass the archive on.")
    endif()
  endif()
endforeach()

foreach(file IN LISTS own)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(RELATIVE_PATH bundled BASE_DIRECTORY ${folder} OUTPUT_VARIABLE to_bundled)
  run(${patchelf} --print-rpath ${file})
  string(REPLACE ":" ";" search_path "${output}")
  string(JOIN ":" search_path $ORIGIN/${to_bundled} ${search_path} /usr/local/cuda/lib64)
  run(${patchelf} --set-rpath ${search_path} ${file})
endforeach()
