# libbasalt_emulated.so: Basalt on emulated GPUs, for LD_PRELOAD. See docs/building.md.
add_library(basalt_emulator OBJECT cublas.cpp cublas_lt.cpp fibers.cpp launch.cpp machine.cpp memory.cpp)
target_include_directories(basalt_emulator PUBLIC include)
target_include_directories(basalt_emulator SYSTEM PUBLIC ${BASALT_CUDA_HEADERS})
target_compile_options(basalt_emulator PUBLIC -ftls-model=initial-exec)

find_package(GTest REQUIRED)
find_package(LAPACK REQUIRED)
add_executable(emulator_test emulator_test.cpp)
target_link_libraries(emulator_test PRIVATE basalt_emulator LAPACK::LAPACK GTest::gtest_main)
add_test(NAME emulator.itself COMMAND emulator_test)

add_library(basalt_emulated SHARED ${BASALT_KERNEL_SOURCES} hopper.cpp)
set_source_files_properties(${BASALT_KERNEL_SOURCES} PROPERTIES LANGUAGE CXX)
target_include_directories(basalt_emulated PRIVATE include
                           $<TARGET_PROPERTY:basalt_objects,INCLUDE_DIRECTORIES>)
target_compile_options(basalt_emulated PRIVATE -O2 -fno-strict-aliasing -Wno-unknown-pragmas
                       "SHELL:-include cuda_language.hpp")
target_link_libraries(basalt_emulated PRIVATE basalt_emulator)
basalt_link_library(basalt_emulated ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# A sanitizer cannot follow the fibers from stack to stack. The library's host code is still checked.
set_target_properties(basalt_emulator basalt_emulated PROPERTIES BASALT_UNSANITIZED ON)
if(BASALT_SANITIZE STREQUAL thread)
  # These run on no fiber, and their static variables would otherwise seem to be raced for.
  set_source_files_properties(cublas.cpp launch.cpp machine.cpp memory.cpp
                              PROPERTIES COMPILE_OPTIONS -fsanitize=thread)
endif()

# Under libbasalt's own soname, it takes that library's place: the loader never opens the real one.
set_target_properties(basalt_emulated PROPERTIES NO_SONAME ON)
target_link_options(basalt_emulated PRIVATE "LINKER:-soname,$<TARGET_SONAME_FILE_NAME:basalt>")

# The library's GPU tests on one emulated GPU. LD_PRELOAD gets a bare name, since the loader would
# split a path at its spaces.
function(add_emulated_tests name filter)
  add_test(NAME emulator.${name} COMMAND basalt_tests --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(emulator.${name} PROPERTIES
    ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE_NAME:basalt_emulated>;${ARGN}"
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:basalt_emulated>)
endfunction()

# Every path runs in double. The other precisions differ only in their kernels.
set(too_slow "*GpuLarge*:*SharedMatrices*:*GaussianKernel*:*InAQuarter*")
add_emulated_tests(double "*/Gpu*_d-${too_slow}")
add_emulated_tests(other_precisions
                   "*/GpuSmall_s:*/GpuDevice_c:*/GpuSmall_z-${too_slow}:*.Wide/*:*IllConditionedL*:Int8Blocks.*")
add_emulated_tests(scheduling "WithCores.*:Property.Gpu/*:*/GpuPinned_?_dynamic:GpuTrips.*:GpuStrips.*")
add_emulated_tests(as_slow_as_a_core "WithCores.*" BASALT_EMULATED_SEEMS_FAST=0)
