# The module tosa_opt._native, with the three programs and one copy of LLVM in it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# nanobind has the stable ABI from Python 3.12 on.
nanobind_add_module(TosaOptPython STABLE_ABI NB_SUPPRESS_WARNINGS NOSTRIP
  native/Accuracy.cpp native/Context.cpp native/Module.cpp native/Native.cpp native/Runner.cpp)
set_target_properties(TosaOptPython PROPERTIES OUTPUT_NAME _native EXCLUDE_FROM_ALL ON)
target_include_directories(TosaOptPython PRIVATE ${TosaOpt_SOURCE_DIR}/lib)
target_compile_definitions(TosaOptPython PRIVATE TOSA_OPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(TosaOptPython PRIVATE tosa-opt-objects tosa-run-objects tosa-translate-objects)

include(${TosaOpt_SOURCE_DIR}/cmake/StaticMLIR.cmake)
tosa_opt_link_static_mlir(TosaOptPython)
# Other packages in the process have an LLVM of their own.
target_link_options(TosaOptPython PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map LINKER:--strip-all)

install(TARGETS TosaOptPython LIBRARY DESTINATION tosa_opt COMPONENT python EXCLUDE_FROM_ALL)
