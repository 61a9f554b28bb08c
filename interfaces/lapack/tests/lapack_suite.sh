#!/usr/bin/env bash
# Runs one of LAPACK's own test programs under the preloaded drop-in, on the paths that it serves, with
# every call going through the task graph.
#
# Usage: lapack_suite.sh FOLDER_OF_THE_DROP_IN PATH/xlintst{s,d,c,z,ds,zc}
set -euo pipefail
program=$2
x=${program##*xlintst}
case $x in
  [sd]) routines="ormqr orgqr" ;;
  [cz]) routines="unmqr ungqr" ;;
esac
if ((${#x} == 1)); then
  routines+=" getrf getrs gesv getri gecon potrf potrs posv potri pocon trtrs trtri geqrf gels"
  heading=16 checks=178447 exits=7
else
  routines="gesv posv" heading=8 checks=812 exits=2
fi
[[ -x $program ]] || { echo "skipped: $program is missing (Debian: liblapack-test)"; exit 77; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The sizes and the threshold are LAPACK's own; only the other paths are left out.
awk -v heading=$heading 'NR <= heading || /^.(GE|PO|TR|QR|LS)( |$)/' "$(dirname "$program")/${x}test.in" >"$work/input"
LD_LIBRARY_PATH=$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
  LD_PRELOAD="libbasalt_lapack.so ${LD_PRELOAD:-}" OPENBLAS_NUM_THREADS=1 \
  BASALT_SMALL=0 BASALT_TILE=${BASALT_TILE:-16x8} BASALT_VERBOSE=1 \
  "$program" <"$work/input" >"$work/results" 2>"$work/calls" ||
  { tail "$work/results" "$work/calls"; exit 1; }

awk -v all_checks=$checks -v all_exits=$exits '
  /passed the threshold/ { sub(/.*\(/, ""); checks += $1 }
  /passed the tests of the error exits/ { exits++ }
  # LAPACK 3.11.0 fails its test of SLATRS3, which never reaches Basalt, by itself.
  /^ SLATRS3\(/ { own_failures++ }
  /^ STR: .* failed/ && $2 == own_failures { checks += $5; next }
  /[Ff]ailed|\*\*\*/ { print; failures++ }
  END {
    printf "%d checks and %d groups of error exits passed\n", checks, exits
    exit !(checks == all_checks && exits == all_exits && failures == 0)
  }' "$work/results"

# Only an empty matrix, or a zero on the diagonal of given factors, needs no task.
awk -v x="$x" -v list="$routines" '
  $1 != "basalt:" { print; faults++; next }
  {
    match($0, /tasks=[0-9]+/)
    count = substr($0, RSTART + 6, RLENGTH - 6) + 0
    calls++; tasks[$2] += count; total += count; on_gpus += /gpus=[0-9]/
    if (count == 0 && !/ [mn]=0 / && !($2 ~ /tri$/ && /result=/) && ($2 !~ /trs$/ || /nrhs=/)) {
      print; faults++
    }
  }
  END {
    printf "%d calls (%d on GPUs) ran %d tasks\n", calls, on_gpus, total
    split(list, routines)
    for (i in routines) if (tasks[x routines[i]] == 0) { print "no task for " routines[i]; faults++ }
    exit faults > 0
  }' "$work/calls"
