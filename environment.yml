# The environment that ./dev makes. Lines that begin with a word and a colon after the hash are
# for ./dev alone: "cuda" ones replace the CPU LibTorch on a machine with an NVIDIA GPU, "lint"
# ones make a second environment, and "web" and "npm" ones a third, which checks the web page.
# The "python" ones build, test and lint the Python package, and "site" builds the static page.
name: tablut
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libtorch=2.14.1=cpu_mkl*
  - hdf5=2.2.0=nompi*
  - highfive=3.3.0
  - fmt=12.1.0
  - cli11=2.7.2
  - tomlplusplus=3.3.0
  - nlohmann_json=3.12.0
  - cpp-httplib=0.43.2
  - asio=1.36.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - libutf8proc=2.11.3
  - sqlitecpp=3.3.3
  - inja=3.5.0
  # LibTorch decides its version.
  - libprotobuf
  - gtest=1.17.0
  - gxx_linux-64=14.4.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  # cuda: libtorch=2.10.0=cuda129_mkl*
  # cuda: cuda-version=12.9
  # cuda: cuda-nvcc
  # cuda: cuda-libraries-dev
  # cuda: cuda-nvtx-dev
  # lint: clang-tools=22.1.0
  # lint: clang-22=22.1.0
  # lint: shellcheck=0.11.0
  # lint: cuda-version=12.9
  # lint: cuda-cudart-dev
  # lint: cuda-crt-dev_linux-64
  # web: nodejs=24.16.0
  # site: emscripten=4.0.9
  # python: python=3.13
  # python: numpy=2.5.4
  # python: nanobind=2.12.0
  # python: h5py=3.16.0
  # python: matplotlib-base=3.11.2
  # python: onnxruntime=1.24.2=*cpu
  # python: safetensors=0.7.0
  # python: pytest=9.1.1
  # python: mypy=1.20.0
  # python: ruff=0.16.9
  # npm: @biomejs/biome@2.6.11
  # Later versions of playwright-core send a command that Firefox ESR does not know.
  # npm: playwright-core@1.64.1
  # npm: typescript@7.1.2
