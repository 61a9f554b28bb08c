find_package(GTest 1.12 REQUIRED)
add_executable(basalt_mpi_tests
  failures_test.cpp grid_test.cpp host_test.cpp layout_test.cpp main.cpp routines_test.cpp trial.cpp)
target_link_libraries(basalt_mpi_tests PRIVATE basalt_mpi_trials GTest::gtest)

add_executable(basalt_mpi_lifecycle lifecycle.c)
target_link_libraries(basalt_mpi_lifecycle PRIVATE basalt_mpi)

add_library(basalt_mpi_spoil MODULE spoil.c)
target_link_libraries(basalt_mpi_spoil PRIVATE basalt_mpi ${CMAKE_DL_LIBS})

# Lets Open MPI start more ranks than there are cores, as root, in a container without ssh or a
# network. Other MPIs ignore these.
set(on_one_machine
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
  OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_plm=isolated
  OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
  OMPI_MCA_odls_base_sigkill_timeout=0)
# Of the names that keep the checker's OpenBLAS to one thread, this one does not limit Basalt.
list(APPEND on_one_machine GOTO_NUM_THREADS=1)
# Open MPI loads the system's hwloc, and these plugins of that would connect to X displays.
list(APPEND on_one_machine HWLOC_PLUGINS_BLACKLIST=hwloc_gl,hwloc_opencl)
# Open MPI's plugins leak, and are unloaded before a suppression could name them.
list(APPEND on_one_machine LSAN_OPTIONS=detect_leaks=0)
set(mpiexec ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG})

function(add_mpi_test name)
  add_test(NAME mpi.${name} COMMAND ${ARGN})
  # Two of Open MPI's launchers that start together can collide over their session folder.
  set_tests_properties(mpi.${name} PROPERTIES
                       TIMEOUT 300 SKIP_RETURN_CODE 77 PROCESSORS 2 RESOURCE_LOCK mpiexec
                       ENVIRONMENT "${on_one_machine}")
endfunction()

set(tests $<TARGET_FILE:basalt_mpi_tests> --gtest_brief=1)
add_mpi_test(cores ${mpiexec} 4 ${tests} --gtest_filter=-*Gpu*:PeakMemory.*:Grids.*)
add_mpi_test(grids ${mpiexec} 4 ${tests} --gtest_filter=Grids.*/Cores)
add_mpi_test(memory ${mpiexec} 4 ${tests} --gtest_filter=PeakMemory.Factorizations)
add_mpi_test(inverse_memory ${mpiexec} 4 ${tests} --gtest_filter=PeakMemory.SmallInverse)
add_mpi_test(gpu ${mpiexec} 2 ${tests} --gtest_filter=*Gpu*)

add_mpi_test(lifecycle ${mpiexec} 2 $<TARGET_FILE:basalt_mpi_lifecycle>)
add_mpi_test(example ${mpiexec} 3 $<TARGET_FILE:solve_with_mpi> 700)

# The lines of BASALT_VERBOSE show that tasks ran.
function(expect_tasks_in name last_words)
  set_tests_properties(mpi.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "FAILED|ERROR"
                       PASS_REGULAR_EXPRESSION "gesv[^\n]* tasks=[1-9].*${last_words}")
endfunction()

if(TARGET basalt_python)
  add_mpi_test(python ${mpiexec} 4 env PYTHONPATH=${PROJECT_BINARY_DIR}/python
               ${BASALT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/grid_test.py)
  expect_tasks_in(python OK)
endif()

if(CMAKE_Fortran_COMPILER_LOADED)
  find_package(MPI QUIET COMPONENTS Fortran)
endif()
if(TARGET MPI::MPI_Fortran)
  add_executable(basalt_mpi_fortran grid_test.f90)
  target_link_libraries(basalt_mpi_fortran PRIVATE Basalt::fortran_mpi MPI::MPI_Fortran)
  add_mpi_test(fortran ${mpiexec} 4 env BASALT_VERBOSE=1 $<TARGET_FILE:basalt_mpi_fortran>)
  expect_tasks_in(fortran "all checks passed")
endif()

if(BASALT_SCALAPACK)
  add_executable(basalt_scalapack_caller scalapack_caller.c)
  target_link_libraries(basalt_scalapack_caller PRIVATE
    basalt_scalapack basalt_mpi ${BASALT_SCALAPACK} m)
  add_mpi_test(scalapack_caller ${mpiexec} 5 env BASALT_VERBOSE=1
               $<TARGET_FILE:basalt_scalapack_caller>)
  expect_tasks_in(scalapack_caller "all checks passed")
endif()

foreach(case tester tester_failures tester_gpu bench
        scalapack_lu scalapack_cholesky scalapack_inverses)
  add_mpi_test(${case} ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${PROJECT_BINARY_DIR} mpi_${case})
  set_property(TEST mpi.${case} APPEND PROPERTY ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
endforeach()

if(TARGET basalt_emulated)
  # libbasalt_mpi on emulated GPUs. Under the real one's soname, it takes that one's place.
  add_library(basalt_mpi_emulated SHARED
              $<TARGET_OBJECTS:basalt_mpi_objects> $<TARGET_OBJECTS:basalt_emulated>)
  add_dependencies(basalt_mpi_emulated basalt_emulated)
  target_link_libraries(basalt_mpi_emulated PRIVATE basalt_emulator MPI::MPI_C)
  basalt_link_library(basalt_mpi_emulated ${PROJECT_SOURCE_DIR}/testing/emulator/exports.map)
  set_target_properties(basalt_mpi_emulated PROPERTIES NO_SONAME ON)
  target_link_options(basalt_mpi_emulated PRIVATE "LINKER:-soname,$<TARGET_SONAME_FILE_NAME:basalt_mpi>")

  # All the tests with Gpu in their name would take two minutes.
  set(quick "*.RaggedInComplex/GpuPageable:*.RaggedInComplex/GpuDevice:*.Indefinite/GpuPinned:Helpers.*Gpu*:Host.*Gpu*:*.Growth/GpuPageable:Grids.FactorsOfAnyShape/GpuDevice:Grids.WideTiles/GpuPageable")
  set(emulated env LD_PRELOAD=$<TARGET_FILE_NAME:basalt_mpi_emulated> BASALT_EMULATED_SLICE=0)
  add_mpi_test(emulated_gpu ${mpiexec} 2 ${emulated} ${tests} --gtest_filter=${quick})
  set(sharing ${tests} --gtest_filter=Host.EmulatedGpu*)
  add_mpi_test(emulated_slices ${mpiexec} 1 ${emulated} ${sharing}
               : ${MPIEXEC_NUMPROC_FLAG} 1 ${emulated} BASALT_EMULATED_SLICE=1 ${sharing})
  set_tests_properties(mpi.emulated_gpu mpi.emulated_slices PROPERTIES ENVIRONMENT_MODIFICATION
                       LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endif()
