add_subdirectory(tosa-opt)
add_subdirectory(tosa-run)
add_subdirectory(tosa-translate)

# A plugin shares its host's registries through libMLIR.so.
get_target_property(shared TosaOpt::MLIR TOSA_OPT_SHARED)
if(shared)
  add_subdirectory(plugin)
endif()

# These two compile models and run them: tosa-translate does so to calibrate.
if(TOSA_OPT_STATIC_DRIVER)
  include(${TosaOpt_SOURCE_DIR}/cmake/StaticMLIR.cmake)
  foreach(tool tosa-run tosa-translate)
    tosa_opt_link_static_mlir(${tool})
    # Generated code finds its math functions and f16 conversions in the process.
    target_link_libraries(${tool} PRIVATE
      -Wl,--push-state,--no-as-needed -lm -l:libgcc_s.so.1 -Wl,--pop-state)
  endforeach()
endif()
