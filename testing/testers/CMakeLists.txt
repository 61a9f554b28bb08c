# The hot loops are all in basalt_test_support, and this halves the compile time.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_subdirectory(trials)

find_package(CLI11 REQUIRED)
add_library(basalt_tester_parts STATIC flags.cpp sizes.cpp table.cpp)
target_link_libraries(basalt_tester_parts PUBLIC basalt_trials PRIVATE CLI11::CLI11)
add_executable(basalt_tester main.cpp)
target_link_libraries(basalt_tester PRIVATE basalt_tester_parts basalt_matrix_files basalt)

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(names dsgesv zcgesv dsposv zcposv sormqr dormqr cunmqr zunmqr sorgqr dorgqr cungqr zungqr)
foreach(routine getrf getrs gesv gesvx getri geinv potrf potrs posv posvx potri poinv trtrs
                trsm gemm geqrf gels sysv hesv gesv_batched geinv_batched)
  list(APPEND names s${routine} d${routine} c${routine} z${routine})
endforeach()
foreach(name IN LISTS names)
  set(link ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/testing_${name})
  file(CREATE_LINK basalt_tester ${link} SYMBOLIC)
  file(CREATE_LINK basalt_tester ${link}_gpu SYMBOLIC)
endforeach()

if(BASALT_BUILD_TESTS)
  add_library(basalt_spoil MODULE spoil.c)
  target_include_directories(basalt_spoil PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(basalt_spoil PRIVATE ${CMAKE_DL_LIBS})

  foreach(case routines accuracy flags stats variables matrices files refusals spoiled
               kernel_fault gpu benchmark benchmark_gpu)
    add_test(NAME testers.${case}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${PROJECT_BINARY_DIR} ${case})
    set_tests_properties(testers.${case} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
  endforeach()
endif()
