add_library(TosaOptPlugin MODULE)
tosa_opt_finish_target(TosaOptPlugin SOURCES Plugin.cpp
  LINK TosaOpt::CodeGen TosaOpt::Pipelines)
set_target_properties(TosaOptPlugin PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${TosaOpt_BINARY_DIR}/lib)
