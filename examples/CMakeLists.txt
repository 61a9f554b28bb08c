add_executable(boundary_elements boundary_elements.cpp)
target_link_libraries(boundary_elements PRIVATE Basalt::basalt)

add_executable(solve_in_c solve_in_c.c)
set_target_properties(solve_in_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(solve_in_c PRIVATE Basalt::basalt)

if(BASALT_BUILD_TESTS)
  add_test(NAME examples.boundary_elements COMMAND boundary_elements 600)
  add_test(NAME examples.solve_in_c COMMAND solve_in_c)
  set_tests_properties(examples.boundary_elements examples.solve_in_c PROPERTIES TIMEOUT 120)
endif()
