# rattler-build build --recipe packaging/conda --channel conda-forge
package:
  name: basalt
  version: 0.2.0

source:
  path: ../..

build:
  script:
    env:
      CUDAARCHS: ${{ cuda_architectures }}
    content:
      # conda's compilers need builds of hwloc and StarPU of their own.
      - export BASALT_CACHE=$SRC_DIR/cache
      - cmake -B build -G Ninja $CMAKE_ARGS -DBASALT_CUDA=ON -DBASALT_BUILD_PROGRAMS=OFF
        -DBASALT_MPI=OFF -DBASALT_FORTRAN=OFF -DBASALT_OCTAVE=OFF -DBASALT_OPENCL=OFF
        -DBASALT_PRECOMPILE_HEADERS=ON -DBASALT_OPENBLAS=$PREFIX/lib/libopenblas.a
        -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=OFF
      - cmake --build build --parallel $CPU_COUNT
      - cmake --install build
      - $PYTHON -m pip install . --no-deps --no-build-isolation -C cmake.define.BASALT_PREBUILT=$PREFIX

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ compiler("cuda") }}
    - ${{ stdlib("c") }}
    - cmake >=3.25
    - make
    - ninja
    - patch
    - pkg-config
  host:
    - cuda-cudart-dev
    - cuda-version ${{ cuda_compiler_version }}.*
    - libcublas-dev
    - libcusolver-dev  # StarPU's headers include these two.
    - libcusparse-dev
    - openblas * *pthreads*
    - pip
    - python
    - scikit-build-core >=0.11
  run:
    - numpy >=1.23
    - python
  # OpenBLAS is linked static, and CUDA's libraries are loaded only if they are there.
  ignore_run_exports:
    by_name: [cuda-cudart, cuda-version, libcublas, libcusolver, libcusparse, libopenblas]
  run_constraints:
    - cuda-version >=${{ cuda_compiler_version }},<${{ (cuda_compiler_version | split("."))[0] | int + 1 }}

tests:
  - script:
      - test -f $PREFIX/lib/libbasalt_lapack.so
      - BASALT_SMALL=0 python -c "import basalt; assert abs(basalt.solve([[0, 2], [4, 1]], [4, 6]) - [1, 2]).max() < 1e-14"

about:
  summary: Dense solves and inverses on all cores and GPUs
  license: BSD-3-Clause AND LGPL-2.1-or-later
  license_file: [LICENSE, NOTICE]
