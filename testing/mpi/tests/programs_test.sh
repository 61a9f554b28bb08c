#!/usr/bin/env bash
# Tests the testers' --mpi, basalt_bench_mpi and the ScaLAPACK drop-in as a user runs them.
#
# Usage: programs_test.sh BUILD_FOLDER CASE    (a case is one of the test_ functions below)

# on RANKS COMMAND...
on() {
  "${MPIEXEC:-mpiexec}" -n "$@"
}

# exits STATUS RANKS COMMAND...: every rank has that exit status.
exits() {
  # shellcheck disable=SC2016
  run 0 on "$2" sh -c '"$@"; echo "status $?"' - "${@:3}"
  lines "$2" "^status $1\$"
}

every_mpi_routine() {
  passes 4 on "$1" "testing_dgetrf$2" --mpi -n 90,50 -n 50,90 --nb 16,32x8
  passes 1 on "$1" "testing_zgetrs$2" --mpi -n 75 --nb 16 -R 40 -C
  passes 1 on "$1" "testing_cgeinv$2" --mpi -n 75 --nb 16 --matrix svd_geo --cond 100
  passes 1 on "$1" "testing_spotrf$2" --mpi -n 75 --nb 16 -U
  passes 2 on "$1" "testing_dposv$2" --mpi -n 75 --nb 16 --niter 2 --warmup
}

test_mpi_tester() {
  passes 2 on 4 testing_dgesv --mpi -n 1 -n 700 -c --csv rows.csv
  lines 1 '^% ranks: 4, nodes: 1'
  lines 1 'Gflop/s'
  lines 1 '^format,.*,nb,.*,ranks,' rows.csv
  lines 2 ',ok,' rows.csv
  every_mpi_routine 3 ""
}

test_mpi_tester_gpu() {
  need_gpu
  every_mpi_routine 2 _gpu
}

test_mpi_tester_failures() {
  exits 1 3 testing_dgesv --mpi -n 50 --nb 8 --matrix zero
  lines 1 '\( +---\) .* failed$'
  lines 1 '^% cause: .*singular'
  exits 1 3 env LD_PRELOAD=libbasalt_mpi_spoil.so LD_LIBRARY_PATH="$build/lib:${LD_LIBRARY_PATH:-}" \
    testing_dgetrf --mpi -n 50 --nb 8
  lines 1 'failed$'
  lines 0 '\( +[0-9.]+\)'
  lines 1 '^% cause: wrong result'

  exits 2 2 testing_dgetri --mpi
  lines 1 'is for getrf'
  exits 2 2 testing_dgesv --mpi -n 50 --csv absent/rows.csv
  lines 1 'cannot write absent/rows.csv'
  exits 2 2 testing_dgesv --mpi -n 3000000
  lines 1 'is refused: it needs'

  cp "$build/bin/basalt_tester" .
  LD_LIBRARY_PATH=$build/lib:${LD_LIBRARY_PATH:-} \
    refuses 'basalt_mpi_tester, which is built only where' ./basalt_tester dgesv --mpi
}

test_mpi_bench() {
  [[ -x $build/bin/basalt_bench_mpi ]] || exit 77
  run 0 on 4 basalt_bench_mpi -n 301 --nb 32,50 --grid 1x4,2x2
  lines 4 '^Basalt +301 .* [0-9.]+   ok$'
  lines 4 '^ScaLAPACK +301 .* ok$'
  run 0 on 4 basalt_bench_mpi -n 301 --nb 7 --grid 2x2 --drop-in --no-peer
  lines 1 '^Basalt +301 +2x2 .* ok$'
  refuses 'with 2 ranks in all' on 2 basalt_bench_mpi --grid 2x2
}

scalapack_tests=$(echo /usr/lib/*/scalapack/openmpi-tests)

preloaded() {
  on 4 env LD_PRELOAD=libbasalt_scalapack.so.0 LD_LIBRARY_PATH="$build/lib:${LD_LIBRARY_PATH:-}" \
    "$scalapack_tests/$1"
}

# suite PROGRAM INPUT ROUTINE...: one of ScaLAPACK's own test programs passes under the preload,
# and each of the routines runs tasks of Basalt's.
suite() {
  local routine
  [[ -x $scalapack_tests/$1 ]] || exit 77
  # The condition estimates are left out. ScaLAPACK's own pxlacon can hang in them, with or without
  # Basalt, since it reads a variable that was never set.
  [[ -e $2 ]] || sed '/Test Cond\. Est\./s/^T/F/' "$scalapack_tests/$2" >"$2"
  BASALT_VERBOSE=1 run 0 preloaded "$1"
  lines 1 ' [1-9][0-9]+ tests completed and passed'
  lines 1 ' 0 tests completed and failed'
  lines 1 ' 0 tests skipped'
  lines 0 'basalt_scalapack:|FAILED'
  for routine in "${@:3}"; do
    grep -qE "grid_$routine .* tasks=[1-9]" output || fail "Basalt ran no tasks for $routine"
  done
}

test_mpi_scalapack_lu() {
  suite xdlu LU.dat dgetrf dgetrs
  suite xzlu LU.dat zgetrf zgetrs
}

test_mpi_scalapack_cholesky() {
  suite xdllt LLT.dat dpotrf dpotrs
  sed -i "s/^'U'/'L'/" LLT.dat
  suite xcllt LLT.dat cpotrf cpotrs
}

test_mpi_scalapack_inverses() {
  suite xdinv INV.dat dgetrf dgetri dpotrf dpotri
  BASALT_TILE=bad run 0 preloaded xdinv
  lines 1 "basalt_scalapack: .*BASALT_TILE.*the program's own ScaLAPACK"
  lines 1 ' 0 tests completed and failed'
}

# It sets `build`, defines the helpers used above, and runs the case.
build=
# shellcheck source=testing/testers/programs_test.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../testers/programs_test.sh"
