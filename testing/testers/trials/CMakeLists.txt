# Runs Basalt and its peers on one problem, and checks them: shared by the testers and the benchmark.
find_package(fmt REQUIRED)

add_library(basalt_trials STATIC
  basalt_solver.cpp csv.cpp inputs.cpp lapack_solver.cpp machine.cpp problem.cpp workload.cpp)
# A program adds basalt or basalt_mpi.
target_link_libraries(basalt_trials PUBLIC basalt_test_support ${basalt_fmt} PRIVATE basalt_matrix_files)
if(BASALT_WITH_CUDA)
  target_sources(basalt_trials PRIVATE cublas_batch_cuda.cpp cusolver_cuda.cpp
                 cusolver_others_cuda.cpp)
  target_link_libraries(basalt_trials PUBLIC CUDA::cudart CUDA::cublas CUDA::cusolver)
else()
  target_sources(basalt_trials PRIVATE cusolver_no_cuda.cpp)
endif()
