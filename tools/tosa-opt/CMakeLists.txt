tosa_opt_add_tool(tosa-opt
  SOURCES tosa-opt.cpp LINK TosaOpt::Driver)
tosa_opt_add_main(tosa-opt runTosaOpt)

if(TOSA_OPT_STATIC_DRIVER)
  include(${TosaOpt_SOURCE_DIR}/cmake/StaticMLIR.cmake)
  tosa_opt_link_static_mlir(tosa-opt)

  # The same program on the shared libraries, which tosa-opt runs for plugins.
  add_executable(tosa-opt-shared)
  tosa_opt_add_main(tosa-opt-shared runTosaOpt)
  target_link_libraries(tosa-opt-shared PRIVATE tosa-opt-objects)
  set_target_properties(tosa-opt-shared PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${TosaOpt_BINARY_DIR}/libexec)
  add_dependencies(tosa-opt tosa-opt-shared)
  target_compile_definitions(tosa-opt-objects PRIVATE
    TOSA_OPT_SHARED_TWIN="../libexec/tosa-opt-shared")
endif()
