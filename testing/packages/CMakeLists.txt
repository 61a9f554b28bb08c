# A user's project, outside Basalt's build. scripts/test-packages copies it beside the examples.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX Fortran)

if(BASALT_URL)
  include(FetchContent)
  FetchContent_Declare(Basalt GIT_REPOSITORY ${BASALT_URL} GIT_TAG ${BASALT_COMMIT})
  FetchContent_MakeAvailable(Basalt)
else()
  find_package(Basalt 99 QUIET)
  if(Basalt_FOUND)
    message(FATAL_ERROR "Basalt ${Basalt_VERSION} passed for version 99")
  endif()
  find_package(Basalt 0.1 REQUIRED COMPONENTS fortran)
  find_package(Basalt REQUIRED) # Projects often ask more than once.
endif()

enable_testing()
function(add_program source library)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
endfunction()

add_program(solve_in_c.c Basalt::basalt)
add_program(boundary_elements.cpp Basalt::basalt 300)
add_program(solve_in_fortran.f90 Basalt::fortran)
