cmake_minimum_required(VERSION 3.25)
project(TosaOpt VERSION 0.1.0 LANGUAGES C CXX)

# pip builds only the package.
if(SKBUILD)
  set(TOSA_OPT_BUILD_TESTS OFF CACHE BOOL "Add the test targets")
endif()
option(TOSA_OPT_BUILD_TESTS "Add the test targets" ${PROJECT_IS_TOP_LEVEL})
option(TOSA_OPT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(TOSA_OPT_BUILD_PYTHON "Add the Python module (needs nanobind)" OFF)
option(TOSA_OPT_USE_PCH "Precompile MLIR's headers" ON)
option(TOSA_OPT_STATIC_DRIVER
  "Link tosa-opt to MLIR's archives, so that it starts sooner (needs lld)" OFF)

find_package(MLIR CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "tosa-opt needs MLIR 22 and FlatBuffers to build. On Debian, install "
    "llvm-22-dev, libmlir-22-dev, mlir-22-tools, libflatbuffers-dev and flatbuffers-compiler. "
    "If MLIR is somewhere else, set MLIR_DIR to its folder lib/cmake/mlir.")
endif()
include(cmake/LinkMLIR.cmake)
include(cmake/AddTosaOpt.cmake)

# An installed program finds MLIR where the build did.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# Another project builds only the parts that it links.
set(exclusion)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TOSA_OPT_INSTALL)
  set(exclusion EXCLUDE_FROM_ALL)
endif()
add_subdirectory(lib ${exclusion})
add_subdirectory(tools ${exclusion})
if(TOSA_OPT_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(TOSA_OPT_INSTALL)
  include(cmake/Install.cmake)
endif()
if(TOSA_OPT_BUILD_TESTS)
  add_subdirectory(test)
endif()
