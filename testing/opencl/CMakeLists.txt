# The unit tests again, with OpenCL's devices for GPUs, and the tests of that back end alone.
find_package(GTest REQUIRED)
add_library(basalt_opencl_faults SHARED faults.cpp)
target_include_directories(basalt_opencl_faults PRIVATE ${PROJECT_SOURCE_DIR} ${OpenCL_INCLUDE_DIRS})

add_executable(basalt_opencl_tests buffers_test.cpp device_memory.cpp failures_test.cpp)
target_link_libraries(basalt_opencl_tests PRIVATE basalt_portable_tests basalt_test_harness
                      basalt_opencl_faults OpenCL::OpenCL)
target_compile_options(basalt_opencl_tests PRIVATE -O0)

# Two devices of PoCL's. They are no faster than the cores, which would rightly get most tasks but
# for the placement.
find_file(BASALT_POCL pocl.icd /etc/OpenCL/vendors DOC "PoCL's entry for the OpenCL loader")
set(on_pocl OCL_ICD_VENDORS=${BASALT_POCL} "POCL_DEVICES=pthread pthread"
    POCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/pocl BASALT_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache
    BASALT_BACKEND=opencl BASALT_PLACEMENT=owner)

# add_opencl_test(<name> COMMAND <word>... [ENVIRONMENT <setting>...])
function(add_opencl_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "COMMAND;ENVIRONMENT")
  if(NOT BASALT_POCL)
    set(test_COMMAND sh -c "echo PoCL is not installed && exit 77")
  endif()
  add_test(NAME opencl.${name} COMMAND ${test_COMMAND})
  set_tests_properties(opencl.${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
                       ENVIRONMENT "${on_pocl};${test_ENVIRONMENT}")
  # PoCL is slow to compile, so one test for each precision fills its cache first.
  if(name MATCHES "^first_")
    set_tests_properties(opencl.${name} PROPERTIES FIXTURES_SETUP pocl_cache)
  else()
    set_tests_properties(opencl.${name} PROPERTIES FIXTURES_REQUIRED pocl_cache)
  endif()
endfunction()

function(add_opencl_group name filter)
  add_opencl_test(${name} COMMAND basalt_opencl_tests --gtest_brief=1 --gtest_filter=${filter}
                  ENVIRONMENT OPENCL_LAYERS=$<TARGET_FILE:basalt_opencl_faults>)
endfunction()

foreach(precision IN ITEMS s d c z)
  add_opencl_group(first_${precision} Solve.Gesv/GpuPageable_${precision})
endforeach()
# The tests' device memory has a context of its own, which factors from host memory cannot reach.
set(left_out "*GpuLarge*:*GaussianKernel*:*RightSideFromAnyMemory*")
add_opencl_group(host_memory "*/GpuPageable_*:Property.Gpu/*-${left_out}")
add_opencl_group(own_buffers
                 "Buffers.*:*/GpuDevice_d*:*/GpuSmall_s*:*/GpuSmall_z*-${left_out}:Functions.*")
add_opencl_group(two_devices "*/MultiGpuPageableOwner_d:*/MultiGpuPageableDynamic_c-${left_out}:*CurrentGpu*")
add_opencl_group(failures "Failure.*:Cache.*")

file(STRINGS failures_test.cpp alone REGEX "^TEST\\(Alone")
list(TRANSFORM alone REPLACE "^TEST\\(Alone, ([A-Za-z]+).*" "\\1")
foreach(name IN LISTS alone)
  add_opencl_group(${name} Alone.${name})
endforeach()

add_opencl_test(fork COMMAND basalt_lifecycle fork 1 2)
add_opencl_test(main_thread COMMAND basalt_lifecycle main_thread 1 3)
add_opencl_test(example COMMAND opencl_buffers)
add_opencl_test(programs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${PROJECT_BINARY_DIR}/bin)
