# shellcheck shell=bash
# What the other scripts share: installing prerequisites, configuring and building.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build
missing=() # Each is "Debian package|what is needed".

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Prints the calling script's opening comment, if asked to.
answer_help() {
  [[ ${1:-} == -h || ${1:-} == --help ]] || return 0
  sed -n '2,/^[^#]/s/^# \?//p' "$0"
  exit 0
}

# need_command COMMAND DEBIAN_PACKAGE [DESCRIPTION]
need_command() {
  command -v "$1" >/dev/null || missing+=("$2|${3:-$1}")
}

list_missing() {
  printf '  %s\n' "${missing[@]#*|}"
}

install_missing() {
  local advice="Install them or load their modules (see docs/building.md)." as_root=() packages
  [[ -f /etc/debian_version ]] || fail "these are missing:"$'\n'"$(list_missing)"$'\n'"$advice"
  mapfile -t packages < <(printf '%s\n' "${missing[@]%%|*}" | sort -u)
  echo "Installing what is missing:"$'\n'"$(list_missing)" >&2
  ((EUID == 0)) || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o Acquire::Retries=3)
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "${packages[@]}" ||
    fail "could not run, as root: apt-get install ${packages[*]}"$'\n'"$advice"
  hash -r
}

# provide PROBE [ARGUMENT...]: installs what the function PROBE adds to `missing`.
provide() {
  missing=()
  "$@"
  ((${#missing[@]})) || return 0
  install_missing
  missing=()
  "$@"
  ((${#missing[@]} == 0)) ||
    fail "this system's packages do not provide:"$'\n'"$(list_missing)"
}

# provide_if_possible PROBE CONSEQUENCE: as provide, but only CI stops if it cannot.
provide_if_possible() {
  if [[ -n ${CI:-} ]]; then
    provide "$1"
  elif [[ -f /etc/debian_version ]]; then
    (provide "$1") || echo "$2" >&2
  fi
}

need_file() {
  compgen -G "$1" >/dev/null || missing+=("$2|$3")
}

probe_opencl() {
  need_file /usr/include/clblast_c.h libclblast-dev CLBlast
  need_file '/usr/lib/*/libOpenCL.so' ocl-icd-opencl-dev "OpenCL's headers and loader"
}

probe_containers() {
  need_file /usr/include/zip.h libzip-dev "libzip, for .npz files"
  need_file /usr/include/matio.h libmatio-dev "matio, for .mat files"
}

has_cmake() {
  command -v cmake >/dev/null &&
    printf '%s\n' 3.25 "$(cmake --version | sed -n '1s/.* //p')" | sort -C -V
}

probe_build_tools() {
  local compiler=${CXX:-c++} argument
  for argument; do
    [[ $argument != -DCMAKE_CXX_COMPILER[=:]* ]] || compiler=${argument#*=}
  done
  [[ -f $build/compile_commands.json ]] ||
    need_command "${compiler%% *}" g++ "a C and C++20 compiler: GCC 12 or later"
  has_cmake || missing+=("cmake|CMake 3.25 or later")
  need_command make make "GNU make"
  need_command pkg-config pkg-config
  need_command patch patch
  # Ubuntu gets hwloc and StarPU from their makers, and its container images trust no server.
  ! grep -qsx 'ID=ubuntu' /etc/os-release ||
    need_file /etc/ssl/certs/ca-certificates.crt ca-certificates "certificates, for downloads"
}

# CMake does the looking, so that modules, prefixes and the user's options all count.
configure_and_probe_libraries() {
  local list=$build/missing-prerequisites.txt
  rm -f "$list"
  cmake -S "$root" -B "$build" "$@" && return 0
  [[ -s $list ]] || fail "CMake could not configure $build"
  mapfile -t missing <"$list"
}

# configure [CMAKE_ARGUMENT...]
configure() {
  provide probe_build_tools "$@"
  [[ ${*^^} == *BASALT_OPENCL=OFF* ]] ||
    provide_if_possible probe_opencl "Basalt will be built without OpenCL."
  provide_if_possible probe_containers "The programs will not read .npz and .mat files."
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  provide configure_and_probe_libraries "$@"
}

# The least of the machine's free memory and the limits of this process's control groups.
usable_memory_mib() {
  local least group file limit
  least=$(awk '$1 == "MemAvailable:" { print int($2 / 1024) }' /proc/meminfo)
  group=$(awk -F: '$2 == "memory" || ($2 == "" && !path) { path = $3 } END { print path }' \
    /proc/self/cgroup)
  while true; do
    for file in "/sys/fs/cgroup$group/memory.max" "/sys/fs/cgroup/memory$group/memory.limit_in_bytes"; do
      if [[ -r $file ]] && read -r limit <"$file" && [[ $limit != max ]]; then
        least=$((limit >> 20 < least ? limit >> 20 : least))
      fi
    done
    [[ $group == */* ]] || break
    group=${group%/*}
  done
  echo "$least"
}

# nproc would obey OMP_NUM_THREADS, which clusters often set to 1.
core_count() {
  env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc
}

# A job for each core, as far as there is 1 GiB for each.
job_count() {
  local cores by_memory
  cores=$(core_count)
  by_memory=$(($(usable_memory_mib) / 1024))
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((by_memory < 1 ? 1 : by_memory < cores ? by_memory : cores))}"
}

compile() {
  cmake --build "$build" --parallel "$(job_count)"
}
