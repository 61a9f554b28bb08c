# The guarantees of docs/embedding.md. These tests are a program of their own, because it replaces
# operator new and some of CUDA's functions in order to make them fail.
add_executable(basalt_embedding_tests
  host_memory_test.cpp numbers_test.cpp process_test.cpp thread_limit_test.cpp threads_test.cpp
  ${PROJECT_SOURCE_DIR}/runtime/platform/container.cpp)
if(BASALT_SANITIZE)
  target_sources(basalt_embedding_tests PRIVATE allocation_faults.cpp)
else()
  target_sources(basalt_embedding_tests PRIVATE private_allocation_faults.cpp)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
target_link_libraries(basalt_embedding_tests PRIVATE basalt_test_harness OpenMP::OpenMP_CXX)
target_compile_options(basalt_embedding_tests PRIVATE -O0)
if(BASALT_WITH_CUDA)
  target_sources(basalt_embedding_tests PRIVATE cuda_faults.cpp gpu_failures_test.cpp)
  # The linker exports a replacement only if a linked library has the name too.
  target_link_libraries(basalt_embedding_tests PRIVATE CUDA::cudart CUDA::cublas ${CMAKE_DL_LIBS})
  target_link_options(basalt_embedding_tests PRIVATE LINKER:--no-as-needed)
endif()

function(add_embedding_group name filter)
  add_test(NAME embedding.${name}
           COMMAND basalt_embedding_tests --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(embedding.${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

function(run_on_emulator test)
  set_tests_properties(${test} PROPERTIES
    ENVIRONMENT LD_PRELOAD=$<TARGET_FILE_NAME:basalt_emulated>
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:basalt_emulated>)
endfunction()

add_embedding_group(cores "*-*Gpu*")
add_embedding_group(gpu "*Gpu*")
if(TARGET basalt_emulated)
  add_embedding_group(emulated "*Gpu*-*GpuLarge*")
  run_on_emulator(embedding.emulated)
endif()

# It exports a stand-in for one of CUDA's functions.
add_executable(basalt_lifecycle lifecycle.cpp)
target_link_libraries(basalt_lifecycle PRIVATE Basalt::basalt Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(basalt_lifecycle PRIVATE -O0)
set_target_properties(basalt_lifecycle PROPERTIES ENABLE_EXPORTS ON)

function(add_lifecycle_tests place gpus)
  set(rounds_of_exit 24)
  set(rounds_of_fork 12)
  set(rounds_of_main_thread 3)
  set(rounds_of_address_space 12)
  foreach(scenario IN LISTS ARGN)
    set(test lifecycle.${scenario}.${place})
    add_test(NAME ${test} COMMAND basalt_lifecycle ${scenario} ${gpus} ${rounds_of_${scenario}})
    set_tests_properties(${test} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
    if(place STREQUAL emulated)
      run_on_emulator(${test})
      set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT BASALT_EMULATED_GPUS=${gpus})
    endif()
  endforeach()
endfunction()

# Sanitizers need unlimited address space, and follow neither pthread_exit nor a fork among threads.
if(NOT BASALT_SANITIZE)
  add_lifecycle_tests(cores 0 exit fork main_thread address_space)
  add_lifecycle_tests(gpu 1 exit fork main_thread address_space)
  if(TARGET basalt_emulated)
    # The emulator itself aborts when it has no room for its fibers.
    add_lifecycle_tests(emulated 2 exit fork main_thread)
  endif()
endif()

# It exports all of its own StarPU, as a shared one would.
add_executable(basalt_interpreter interpreter.c)
target_include_directories(basalt_interpreter PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(basalt_interpreter PRIVATE basalt_starpu)
if(BASALT_WITH_CUDA)
  target_link_libraries(basalt_interpreter PRIVATE CUDA::cudart CUDA::cublas)
endif()
set_target_properties(basalt_interpreter PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(basalt_interpreter basalt)
add_test(NAME embedding.interpreter COMMAND basalt_interpreter $<TARGET_FILE:basalt>)
set_tests_properties(embedding.interpreter PROPERTIES TIMEOUT 120)

# For ThreadSanitizer, which cannot follow libgomp, or a fork from a process with threads.
if(BASALT_SANITIZE STREQUAL thread)
  add_custom_target(basalt_threaded_tests DEPENDS basalt_tests basalt_embedding_tests)
  function(add_threaded_tests name program filter)
    add_test(NAME threaded.${name} COMMAND ${program} --gtest_brief=1 --gtest_filter=${filter})
  endfunction()
  add_threaded_tests(unit basalt_tests
    "Callers.*:Lifecycle.*:*SeveralThreads*:Progress.*_d:Reports.*:Functions*_d:Scratch.*:Property.Cores/*-*Gpu*")
  add_threaded_tests(embedding basalt_embedding_tests
    "Threads.*:OtherCallers.*:Repeats.*:*WhenTheProcessExits*:Leaks.*-*OpenMp*:*Gpu*")
  if(TARGET basalt_emulated)
    add_dependencies(basalt_threaded_tests basalt_emulated)
    add_threaded_tests(emulated_unit basalt_tests
      "Callers.*Gpu*_d:*SeveralThreads*Gpu*_d:Progress.*Gpu*_d:Functions.*Gpu*_d:Scratch.*Gpu*_d")
    add_threaded_tests(emulated_embedding basalt_embedding_tests
      "Threads.*Gpu*:Repeats.*Gpu*:*WhenTheProcessExits*Gpu*-*OpenMp*:*GpuLarge*")
    run_on_emulator("threaded.emulated_unit;threaded.emulated_embedding")
  endif()
endif()
