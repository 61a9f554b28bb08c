# Enables Fortran if there is a compiler for the module.
option(BASALT_FORTRAN "Build the Fortran module, if there is a Fortran compiler" ON)
if(NOT BASALT_FORTRAN)
  return()
endif()
include(CheckLanguage)
check_language(Fortran)
if(CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
else()
  # Look again next time: one may have been installed.
  unset(CMAKE_Fortran_COMPILER CACHE)
endif()
