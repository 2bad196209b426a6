add_subdirectory(tosa-opt)
add_subdirectory(tosa-run)
add_subdirectory(tosa-translate)

# A plugin shares its host's registries through libMLIR.so.
get_target_property(shared TosaOpt::MLIR TOSA_OPT_SHARED)
if(shared)
  add_subdirectory(plugin)
endif()
