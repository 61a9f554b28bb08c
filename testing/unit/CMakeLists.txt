find_package(GTest 1.12 REQUIRED)

add_library(basalt_test_harness OBJECT
  harness/array.cpp harness/checks.cpp harness/main.cpp harness/matrices.cpp harness/path.cpp
  harness/accuracy.cpp harness/functions.cpp harness/int8.cpp harness/others.cpp harness/process.cpp
  harness/routines.cpp harness/stability.cpp)
target_link_libraries(basalt_test_harness PUBLIC
  basalt basalt_test_support GTest::gtest Threads::Threads)
target_compile_options(basalt_test_harness PRIVATE -O1)

# These run on any back end; testing/opencl links them too.
add_library(basalt_portable_tests OBJECT
  accuracy_test.cpp batched_test.cpp cholesky_test.cpp factors_test.cpp getrf_test.cpp gpu_test.cpp
  inverse_test.cpp layout_test.cpp lu_cases_test.cpp mixed_test.cpp multi_gpu_test.cpp
  property_test.cpp report_test.cpp scheduling_test.cpp solve_test.cpp stability_property_test.cpp
  stability_test.cpp triangular_test.cpp others/blas_test.cpp others/function_test.cpp
  others/indefinite_test.cpp others/qr_test.cpp others/scratch_test.cpp)
target_link_libraries(basalt_portable_tests PUBLIC basalt_test_harness)

add_executable(basalt_tests
  arguments_test.cpp cpp_interface_test.cpp gpu_shapes_test.cpp inline_paths_test.cpp
  int8_matrices_test.cpp int8_test.cpp large_test.cpp process_test.cpp settings_test.cpp
  shared_matrices_test.cpp others/calls_test.cpp)
target_link_libraries(basalt_tests PRIVATE basalt_portable_tests basalt_test_harness basalt_matrix_files)
# Optimizing the tests would take longer than running them.
target_compile_options(basalt_portable_tests PRIVATE -O0)
target_compile_options(basalt_tests PRIVATE -O0)
set_property(SOURCE int8_test.cpp large_test.cpp PROPERTY COMPILE_OPTIONS -O1)
set_property(SOURCE shared_matrices_test.cpp PROPERTY COMPILE_DEFINITIONS
  BASALT_DEFAULT_TEST_MATRICES="${PROJECT_SOURCE_DIR}/../shared/matrices")
if(BASALT_WITH_CUDA)
  target_sources(basalt_tests PRIVATE cuda_caller_test.cpp)
  target_link_libraries(basalt_tests PRIVATE CUDA::cudart ${CMAKE_DL_LIBS})
endif()

function(add_group name filter)
  add_test(NAME unit.${name} COMMAND basalt_tests --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(unit.${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

set(shared "*SharedMatrices.*")
add_group(small "*/Small_*-${shared}")
add_group(cores "*/Cores_*:Property.Cores/*-${shared}")
add_group(interface "*-*/Small_*:*/Cores_*:Property.*:SyntheticNuma.*:*Gpu*")
add_group(shared_matrices "${shared}-*Gpu*")
add_group(gpu "*Gpu*-*GpuLarge*")
add_group(gpu_large "*GpuLarge*")

# Tasks then work on copies of the tiles, as on a GPU, so a wrong access mode gives a wrong answer.
add_group(numa "SyntheticNuma.*:*/Cores_*-${shared}:WideTiles.*:TallPanel.*:Default*:Scratch.*")
add_group(numa_scratch "Scratch.*/Cores_*")
set_tests_properties(unit.numa unit.numa_scratch PROPERTIES ENVIRONMENT
  "HWLOC_SYNTHETIC=numa:3(memory=2GB) core:1 pu:1;STARPU_USE_NUMA=1;BASALT_NUM_CPUS=3")

# The multi-GPU tests on three stand-ins. LD_PRELOAD gets bare names: it splits a path at its spaces.
function(add_multi_gpu_group name kind preloaded filter)
  add_group(${name} ${filter})
  set_tests_properties(unit.${name} PROPERTIES
    ENVIRONMENT "BASALT_${kind}_GPUS=3;LD_PRELOAD=${preloaded}"
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endfunction()

if(TARGET basalt_logical_gpus)
  set(logical $<TARGET_FILE_NAME:basalt_logical_gpus>)
  add_multi_gpu_group(logical_gpus LOGICAL ${logical} "*MultiGpu*-*GpuLarge*")
endif()
if(TARGET basalt_emulated)
  set(emulated $<TARGET_FILE_NAME:basalt_emulated>)
  add_multi_gpu_group(emulated_scratch EMULATED ${emulated} "Scratch.*/Gpu*")
  add_multi_gpu_group(emulated_multi_gpu EMULATED ${emulated}
                      "*/MultiGpuPageableOwner_s:*/MultiGpuPinnedDynamic_s:*BitForBit/MultiGpuPinnedDynamic_d:MultiGpuLocality.*:MultiGpuCaller.*")
  add_multi_gpu_group(emulated_logical_gpus LOGICAL ${logical}:${emulated}
                      "DeviceData.*Owner_d:Spreading.*Gpu/MultiGpuPageableOwner_d")
  set_property(TEST unit.emulated_logical_gpus APPEND PROPERTY ENVIRONMENT
               BASALT_EMULATED_MEMORY_MIB=6144 BASALT_LOGICAL_PEER_ACCESS=0)
endif()

add_subdirectory(c_interface)
