cmake_minimum_required(VERSION 3.25)
project(TosaOpt VERSION 0.1.0 LANGUAGES C CXX)

option(TOSA_OPT_BUILD_TESTS "Add the test targets" ${PROJECT_IS_TOP_LEVEL})
option(TOSA_OPT_USE_PCH "Precompile MLIR's headers" ${PROJECT_IS_TOP_LEVEL})
option(TOSA_OPT_STATIC_DRIVER
  "Link tosa-opt to MLIR's archives, so that it starts sooner (needs lld)" OFF)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "tosa-opt needs MLIR 22, but found ${LLVM_VERSION}")
endif()

include(cmake/AddTosaOpt.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
if(TOSA_OPT_BUILD_TESTS)
  add_subdirectory(test)
endif()
