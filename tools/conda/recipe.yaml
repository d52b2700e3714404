# For rattler-build; docs/building.md has the commands. The Python package is an output of its own,
# since the programs' LibTorch would rule out every PyTorch but one.
context:
  version: "0.3.0"
  # That of RHEL 8, which many clusters run. The default would be the newest.
  glibc: "2.28"

recipe:
  name: tablut
  version: ${{ version }}

source:
  path: ../..

outputs:
  - package:
      name: tablut-python
    build:
      script: $PYTHON -m pip install . --no-deps --no-build-isolation --verbose
      python:
        version_independent: true
    requirements:
      build:
        - gcc_linux-64 14.*
        - gxx_linux-64 14.*
        - sysroot_linux-64 ${{ glibc }}.*
        - cmake >=3.26
        - ninja
      # The shared libraries among these become the package's dependencies.
      host:
        - python 3.12.*
        - python-abi3
        - pip
        - scikit-build-core
        - nanobind
        - hdf5 * nompi*
        - highfive >=3
        - fmt
        - tomlplusplus
        - nlohmann_json
        - inja
        - libboost-headers
        - libhwy
        - libutf8proc
        - libprotobuf
      run:
        - python
        - numpy
      # Only its headers are used.
      ignore_run_exports:
        from_package:
          - fmt
    tests:
      - python:
          imports:
            - tablut
      - requirements:
          run:
            - matplotlib-base
        files:
          source:
            - tests/example/look_at_run.py
            - tests/data/run-v1/
        script:
          - python tests/example/look_at_run.py tests/data/run-v1

  - package:
      name: tablut
    build:
      script:
        - cmake -S . -B build -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX" -DTABLUT_TESTS=OFF
        - cmake --build build --parallel "$CPU_COUNT"
        - cmake --install build
    requirements:
      build:
        - gcc_linux-64 14.*
        - gxx_linux-64 14.*
        - sysroot_linux-64 ${{ glibc }}.*
        - cmake >=3.25
        - ninja
      host:
        - libtorch 2.14.* cpu_mkl*
        - hdf5 * nompi*
        - highfive >=3
        - fmt
        - cli11
        - tomlplusplus
        - nlohmann_json
        - inja
        - cpp-httplib
        - sqlitecpp
        - asio
        - libboost-headers
        - libhwy
        - libutf8proc
        - libprotobuf
        - openssl
        - zstd
      run:
        - ${{ pin_subpackage("tablut-python", exact=True) }}
    tests:
      - script:
          - test "$(tablut --version)" = "tablut ${{ version }}"
          - tablut analyze --visits 100
          - tablut run --config smoke --dir smoke
          - python -c "import tablut; print(tablut.Run('smoke'))"

about:
  summary: Self-play training and analysis for Tablut
