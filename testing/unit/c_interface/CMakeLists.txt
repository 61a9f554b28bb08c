set(strict_c99 -std=c99 -pedantic-errors)

add_executable(basalt_c99_caller c99_caller.c)
target_compile_options(basalt_c99_caller PRIVATE ${strict_c99})
target_link_libraries(basalt_c99_caller PRIVATE basalt)
add_test(NAME c_interface.c99 COMMAND basalt_c99_caller)

set(compile ${CMAKE_C_COMPILER} ${strict_c99} -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
            ${CMAKE_CURRENT_SOURCE_DIR}/c99_caller.c)
add_test(NAME c_interface.wide_pivots_compile COMMAND ${compile} -Wall -Wextra -Werror)
add_test(NAME c_interface.int_pivots_do_not COMMAND ${compile} -DPIVOT=int)
set_tests_properties(c_interface.int_pivots_do_not PROPERTIES
  PASS_REGULAR_EXPRESSION "error[^\n]*ipiv_and_info_must_point_to_int64_t")

add_test(NAME c_interface.exports
         COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:basalt>
                 -DHEADERS=${PROJECT_SOURCE_DIR}/include/basalt
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 60)
