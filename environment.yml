# Builds and tests the project with conda-forge's MLIR. utils/test-with-conda uses it.
name: tosa-opt
channels:
  - conda-forge
dependencies:
  - clangxx_linux-64=21
  - cmake
  - compiler-rt=21
  - flatbuffers
  - gtest
  - libxml2-devel
  - lit
  - lld
  - llvmdev=22
  - mlir=22
  - ninja
  - pip
  - python=3.11
  - sysroot_linux-64=2.28
  - zlib
  - zstd
