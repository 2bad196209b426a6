# Two compilers that link tosa-opt. docs/linking.md builds and tests them.
cmake_minimum_required(VERSION 3.25)
project(TanhCompiler LANGUAGES C CXX)

set(TOSA_OPT_GIT_URL "" CACHE STRING "Build tosa-opt from this repository, in place of an installed one")
set(TOSA_OPT_GIT_TAG main CACHE STRING "The commit, tag or branch of it")
if(TOSA_OPT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(TosaOpt GIT_REPOSITORY ${TOSA_OPT_GIT_URL} GIT_TAG ${TOSA_OPT_GIT_TAG})
  FetchContent_MakeAvailable(TosaOpt)
else()
  find_package(TosaOpt 0.1 REQUIRED)
endif()

add_library(driver STATIC Driver.cpp)
target_link_libraries(driver PUBLIC TosaOpt::Pipelines TosaOpt::TargetTFLite)

add_executable(tanh-compiler TanhCompiler.cpp)
target_link_libraries(tanh-compiler PRIVATE driver TosaOpt::Builder)

add_executable(own-conversion OwnConversion.cpp)
target_link_libraries(own-conversion PRIVATE driver)

find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_custom_target(check
  COMMAND ${LIT} -sv ${CMAKE_CURRENT_SOURCE_DIR}/test
          -Dbuild=${CMAKE_CURRENT_BINARY_DIR} -Dllvm=${LLVM_TOOLS_BINARY_DIR}
  DEPENDS own-conversion tanh-compiler)
