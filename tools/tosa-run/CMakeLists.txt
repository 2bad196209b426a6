tosa_opt_add_tool(tosa-run SOURCES tosa-run.cpp
  LINK TosaOpt::Driver TosaOpt::Runner)

if(TOSA_OPT_STATIC_DRIVER)
  include(${TosaOpt_SOURCE_DIR}/cmake/StaticMLIR.cmake)
  tosa_opt_link_static_mlir(tosa-run)
  # Generated code finds its math functions and f16 conversions in the process.
  target_link_libraries(tosa-run PRIVATE
    -Wl,--push-state,--no-as-needed -lm -l:libgcc_s.so.1 -Wl,--pop-state)
endif()
