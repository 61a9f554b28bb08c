# The BLAS inside the library, as the target basalt_blas.
#
# The default is OpenBLAS's static pthread build. Hidden in libbasalt, its thread count is ours
# alone, and a host's own dgemm_ cannot capture its calls. Its serial build has no locks, and gives
# wrong results when several workers call it.
set(BASALT_BLAS "" CACHE STRING
    "Link line of another BLAS: thread-safe, single-threaded, with 32-bit integers")

add_library(basalt_blas INTERFACE)
if(BASALT_BLAS)
  separate_arguments(blas_libraries UNIX_COMMAND "${BASALT_BLAS}")
  target_link_libraries(basalt_blas INTERFACE ${blas_libraries})
  set(BASALT_BLAS_SETUP codelets/kernels/cpu/other_blas_setup.cpp)
  return()
endif()

find_library(BASALT_OPENBLAS libopenblas.a PATH_SUFFIXES openblas-pthread
             HINTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-pthread
             DOC "OpenBLAS's static library, built with pthreads")
if(NOT BASALT_OPENBLAS)
  message(FATAL_ERROR "libopenblas.a (0.3.20 or later, built with pthreads) was not found. "
          "Add its prefix to CMAKE_PREFIX_PATH, or name another BLAS in BASALT_BLAS.")
endif()

include(CheckCSourceRuns)
block()
  set(CMAKE_REQUIRED_LIBRARIES ${BASALT_OPENBLAS} Threads::Threads m)
  check_c_source_runs("int openblas_get_parallel(void);
                       int main(void) { return openblas_get_parallel() != 1; }"
                      BASALT_OPENBLAS_HAS_PTHREADS)
endblock()
if(NOT BASALT_OPENBLAS_HAS_PTHREADS)
  set(rejected ${BASALT_OPENBLAS})
  unset(BASALT_OPENBLAS CACHE)
  unset(BASALT_OPENBLAS_HAS_PTHREADS CACHE)
  message(FATAL_ERROR "${rejected} is not OpenBLAS's pthread build. Name one in BASALT_OPENBLAS.")
endif()
target_link_libraries(basalt_blas INTERFACE ${BASALT_OPENBLAS} Threads::Threads m)
set(BASALT_BLAS_SETUP codelets/kernels/cpu/openblas_setup.cpp)
