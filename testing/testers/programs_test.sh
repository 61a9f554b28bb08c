#!/usr/bin/env bash
# Tests the testers and the benchmark as a user runs them.
#
# Usage: programs_test.sh BUILD_FOLDER CASE    (a case is one of the test_ functions below)
set -euo pipefail

build=$(realpath "$1")
PATH=$build/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
# Of the names that keep the checker's OpenBLAS to one thread, this one does not limit Basalt.
export BASALT_SMALL=0 GOTO_NUM_THREADS=1

fail() {
  cat output
  echo "FAILED: $last: $*"
  exit 1
}

# run STATUS COMMAND...
run() {
  local status=0
  last=${*:2}
  "${@:2}" >output 2>&1 || status=$?
  ((status == $1)) || fail "the exit status is $status, not $1"
}

# lines COUNT PATTERN [FILE]
lines() {
  local found
  found=$(grep -cE -- "$2" "${3:-output}" || true)
  ((found == $1)) || fail "$found lines match '$2', not $1"
}

# passes ROWS COMMAND...: each row has a rate, tasks that ran, an error and "ok".
passes() {
  run 0 "${@:2}"
  lines "$1" '[0-9] \( +[0-9.]+\) +[1-9][0-9]* +[0-9.]+e[-+][0-9]+ +ok$'
}

# fails CAUSE COMMAND...: the row has no rate.
fails() {
  run 1 "${@:2}"
  lines 1 'failed$'
  lines 0 '\( +[0-9.]+\)|ok$'
  lines 1 "^% cause: .*$1"
}

# refuses CAUSE COMMAND...
refuses() {
  run 2 "${@:2}"
  lines 1 "$1"
  lines 0 '(ok|failed)$'
}

# spoiled HOW AMOUNT COMMAND...
spoiled() {
  SPOIL=$1 SPOIL_BY=$2 LD_PRELOAD=$build/lib/libbasalt_spoil.so "${@:3}"
}

need_gpu() {
  testing_dgetrf_gpu -n 1 >output 2>&1 || true
  if grep -q 'needs a GPU' output; then exit 77; fi
}

# every_routine SUFFIX FLAG...
every_routine() {
  local precision name
  for precision in s d c z; do
    for name in getrf getrs gesv getri geinv potrf potrs posv potri poinv trtrs gesv_batched \
      geinv_batched gesvx posvx trsm gemm geqrf gels sysv hesv; do
      passes 1 "testing_$precision$name$1" -n 75 --nb 64x32 -R 3 --batch 5 "${@:2}"
    done
  done
  for name in sormqr dorgqr cungqr zunmqr zgeqrf dgels cgemm; do
    passes 1 "testing_$name$1" -n 90,41 --nb 64x32 -R 3 "${@:2}"
  done
  for name in dsgesv zcgesv dsposv zcposv; do
    passes 1 "testing_$name$1" -n 75 --nb 64x32 -R 3 "${@:2}"
    lines 1 '^% +steps [1-9]$'
  done
}

test_routines() {
  every_routine "" -l --ngpu 0
  local name
  for name in potrf potrs posv potri poinv trtrs trsm sysv hesv; do
    passes 1 "testing_z$name" -n 75 --nb 32 -U --align 8
  done
  for name in geqrf gels gemm; do
    passes 1 "testing_z$name" -n 41,90 --nb 32 -l
  done
  passes 1 testing_zgetrs -n 75 --nb 32 -T
  passes 1 testing_zgetrs -n 75 --nb 32 -C
  passes 1 testing_ctrtrs -n 300 --nb 64 -C -DU
  passes 1 basalt_tester dgesv -n 75 --warmup
}

test_accuracy() {
  passes 1 testing_dgesv -n 70 --nb 32 --matrix diag_geo --cond 1e6 --rcond
  lines 1 '^% +rcond 1.00e-06$'
  passes 1 testing_zgesvx -n 70 --nb 32 -C
  lines 1 'equilibration N, backward error [0-9.]+e-1[67], error bound [0-9.]+e-1[0-3], steps'
  passes 1 testing_dsgesv -n 200 --nb 64 --matrix svd_geo --cond 1e15
  lines 1 'fell back: refinement'
  for routine in sgesvx sgesv sgeinv; do
    passes 1 "testing_$routine" -n 70 --matrix svd_geo --cond 1e12
    lines 1 'singular to working precision'
  done
  refuses dsgesv basalt_tester sgesv_mixed
}

test_gpu() {
  need_gpu
  every_routine _gpu --cusolver
  local memory
  for memory in pageable pinned device; do
    for name in zgesv dgeinv spoinv dgetrs; do
      passes 1 "testing_$name" -n 300 --nb 64 --memory "$memory" --dev 0 --cusolver
      lines 2 'Gflop|[0-9]\) +[0-9.]+ \( +[0-9.]+\)'
    done
  done
}

test_flags() {
  passes 5 testing_dgetrf -N 90:10:-40,20:100:20 --range 33 -n 7,50,3 --nb 16
  local size
  for size in '90 +20' '50 +40' '10 +60' '33 +33' '7 +50'; do lines 1 "^ +$size "; done
  passes 2 testing_dgetrf -M 41 -n 20 --niter 2
  lines 2 '^ +41 +20 '
  passes 8 testing_dgesv -n 70 --ngpu 0 --sched eager,lws --nb 16,64x32 --threads 1,2
  lines 2 ' eager +64x32 '
  run 0 testing_dgesv -n 70 --nocheck
  lines 1 '--- +unchecked$'
  fails 'wrong result' testing_dgesv -n 70 --tol 1e-6
}

test_stats() {
  passes 1 testing_dgetrf -n 250 --nb 50 --ngpu 0 --stats --warmup
  lines 1 '^% +host +[1-9][0-9]* +100\.0% +[0-9.]+ +[0-9.]+ +[0-9.]+% +0\.0 +0\.0$'
  run 0 env BASALT_SMALL=100 testing_dgetrf -n 50 --stats
  lines 1 'no graph ran'

  local emulator=$build/lib/libbasalt_emulated.so memory
  [[ -e $emulator ]] || return 0
  # The matrix has 0.5 MB, and goes to the GPU and back once.
  for memory in pageable pinned; do
    passes 1 env "LD_PRELOAD=$emulator" BASALT_EMULATED_GPUS=1 testing_dgetrf -n 250 --nb 125 \
      --placement owner --memory "$memory" --stats
    lines 1 '^% +host +0 +0\.0% .* 0\.5 +0\.5$'
    lines 1 '^% +GPU 0 +[1-9][0-9]* +100\.0% +[0-9.]*[1-9].* 0\.5 +0\.5$'
  done
}

test_variables() {
  passes 2 env BASALT_NUM_GPU=1 testing_dgetrf -n 50 -n 60
  lines 1 '^% warning: .*BASALT_NUM_GPU \(nearest known name: BASALT_NUM_GPUS\)'
  lines 0 'stats:'
  passes 1 env STARPU_WORKER_STATS=1 testing_dgetrf -n 250 --nb 50 --ngpu 0 --threads 1
  lines 1 '^Worker stats:'
  lines 1 '^.[1-9][0-9]* task\(s\)'
  passes 2 env STARPU_BUS_STATS=1 testing_dgetrf -n 50 --sched prio,eager
  lines 2 '^Data transfer stats:'

  local emulator=$build/lib/libbasalt_emulated.so
  [[ -e $emulator ]] || return 0
  passes 1 env "LD_PRELOAD=$emulator" STARPU_BUS_STATS=1 testing_dgetrf -n 100 --nb 50 \
    --placement owner --memory pinned
  lines 2 'CUDA.*\(transfers : [1-9]'
}

test_matrices() {
  local name
  for name in identity jordan kronecker rands randn rand_dominant rand_small rand_large diag_rands \
    svd svd_geo svd_rcluster0 heev_logrand spd_arith_ofl; do
    passes 1 testing_zgesv -n 70 --nb 32 --matrix "$name"
  done
  passes 1 testing_dposv -n 70 --nb 32 --matrix poev_geo --cond 1e12
  passes 2 testing_sgetrf -n 90,40 -n 40,90 --nb 32 --matrix svd_arith
  fails 'info 1\)' testing_dgesv -n 70 --matrix zero -l
  fails 'info 2\)' testing_dpotrf -n 70 --matrix ones
  fails '5 matrices' testing_dgeinv_batched -n 9 --batch 5 --matrix ones
}

test_files() {
  local name='=a,"b".mtx'
  printf '%s\n' '%%MatrixMarket matrix array real general' '2 2' 1 2 3 4 >"$name"
  passes 1 testing_dgesv --file "$name" --csv rows.csv --nb 1
  fails 'info 1\)' testing_dgesv -n 5 --matrix zero --csv rows.csv
  lines 1 '^format,routine,.*,sched,.*tile' rows.csv
  lines 1 "^basalt-tester-1,gesv,d,2,2,.*,\"'=a,\"\"b\"\".mtx\",.*,ok,[0-9]" rows.csv
  lines 1 '^basalt-tester-1,gesv,d,5,5,.*,failed,,,' rows.csv
  refuses 'other columns' testing_dgesv -n 5 --csv "$name"
  ln -s "$name" link
  refuses 'BASALT_TRACE .* would overwrite' env BASALT_TRACE=link testing_dgesv --file "$name"
  refuses 'BASALT_DAG .* would overwrite' env BASALT_DAG=./rows.csv testing_dgesv -n 5 --csv rows.csv
  lines 3 . rows.csv
  # Release 0.1.0 had no column for the back end.
  head -n 1 rows.csv | sed 's/,backend,/,/' >old.csv
  passes 1 testing_dgesv -n 5 --csv old.csv
  awk -F, '{ print NF }' old.csv | uniq >widths
  lines 1 . widths
  lines 2 . old.csv
  lines 6 . "$name"
  refuses 'missing.mtx' testing_dgesv --file missing.mtx
  printf '%s\n' '%%MatrixMarket matrix array real general' '2 1' 1 2 >tall.mtx
  refuses 'square' testing_dgesv --file tall.mtx
}

test_refusals() {
  refuses '2000000 x 2000000 .* GiB' testing_dgesv -n 10 -n 2000000
  refuses 'start:end:step' testing_dgesv -n 1:5
  refuses 'does not lead' testing_dgesv -n 1:5:0
  refuses 'at most' testing_dgesv -n 1:2000000000:1
  refuses 'whole number' testing_dgesv -n 1e3
  refuses "unknown matrix 'hilbert'" testing_dgesv -n 5 --matrix hilbert
  refuses 'condition number' testing_dgesv -n 5 --matrix svd_geo --cond 0.5
  refuses 'sideways' testing_dgesv -n 5 --placement dynamic,sideways
  refuses 'number of GPUs' testing_dgesv -n 5 --ngpu 99
  refuses 'routines are' basalt_tester qgesv
}

# The ninth kernel faults, in the middle of the factorization.
test_kernel_fault() {
  [[ -e $build/lib/libbasalt_emulated.so ]] || exit 77
  fails 'info -101' env "LD_PRELOAD=$build/lib/libbasalt_emulated.so" \
    BASALT_EMULATED_FAIL_LAUNCH=9 testing_zgetrf_gpu -n 200 --nb 50
}

test_spoiled() {
  local n=300 entry
  passes 1 spoiled a:0 0 testing_dgetrf -n $n
  # The four corners, and the middle.
  for entry in 0 $((n - 1)) $((n * (n - 1))) $((n * n - 1)) $((n * n / 2 + 7)); do
    fails 'wrong result' spoiled a:$entry 1e-7 testing_dgetrf -n $n -l
    fails 'wrong result' spoiled a:$entry 1e-7 testing_dgeinv -n $n
    fails 'wrong result' spoiled a:$entry 1e-7 testing_dgeqrf -n $n
  done
  fails 'wrong result' spoiled b:5 1e-7 testing_dgeqrf -n $n
  fails 'wrong result' spoiled b:5 1e-7 testing_dorgqr -n $n,100
  fails 'wrong result' spoiled b:99 1e-7 testing_dgels -n $n,100
  fails 'wrong result' spoiled a:5 1e-7 testing_dgemm -n $n
  fails 'wrong result' spoiled a:5 nan testing_dgetrf -n $n
  fails 'wrong result' spoiled pivot 0 testing_dgetrf -n $n
  fails 'wrong result' spoiled b:$((2 * n * 3 - 1)) 1e-7 testing_zgesv -n $n -R 3
  fails 'wrong result' spoiled b:0 inf testing_zgesv -n $n
  fails 'wrong result' spoiled a:11 1e-7 testing_zgesv -n $n
  fails 'info -101' spoiled device 0 testing_zgesv -n $n
  fails 'wrong result' spoiled a:$((n - 1)) 1e-7 testing_dpotrf -n $n
  fails 'wrong result' spoiled a:$((n * (n - 1))) 1e-7 testing_dpoinv -n $n -U
  fails 'wrong result' spoiled a:$((9 * 9 * 5 - 1)) 1e-7 testing_dgeinv_batched -n 9 --batch 5
}

test_benchmark() {
  local quick=(--repeat 2 --gemm-seconds 0.01 --memory pageable --batch 20 --batch-order 9)
  run 0 basalt_bench "${quick[@]}" --routine getrf,gesv,geinv,potrf,poinv,resolve,batched -n 100 \
    --precision s,z --variant tile=32 --variant 'BASALT_TILE=64x16, lookahead=2' --csv rows.csv
  lines 28 '^[sz][a-z_]+ +[0-9]+ pageable +[0-9.]+ .*% .* [1-9][0-9]* (OpenBLAS|cuSOLVER)'
  lines 1 'first call'
  lines 28 '^basalt-bench-1,.*,ok,' rows.csv
  lines 2 '^basalt-bench-1,getrf,.*,ok,.*,64x16(,|$)' rows.csv

  run 0 basalt_bench "${quick[@]}" --routine geqrf,gels,gemm,sysv,inertia -M 150 -n 60
  lines 3 '^dge[a-z]+ +150x60 pageable +[0-9.]+ '
  lines 2 '^d(sysv|inertia) +60 pageable +[0-9.]+ '

  run 0 basalt_bench "${quick[@]}" -n 2000000,50 --no-peer
  lines 1 '^dgetrf +2000000 pageable skipped.*GiB'
  run 1 spoiled a:77 1e-7 basalt_bench "${quick[@]}" -n 100
  lines 1 '^dgetrf +100 pageable failed.*wrong result'
  refuses 'colour' basalt_bench --variant colour=red
  refuses 'unknown routine' basalt_bench --routine geev
}

test_benchmark_gpu() {
  need_gpu
  run 0 basalt_bench --repeat 1 --gemm-seconds 0.01 -n 700 --precision s,d,c,z \
    --routine getrf,gesv,geinv,potrf,poinv,resolve
  lines 72 '% .* [1-9][0-9]* cuSOLVER'
}

"test_$2"
