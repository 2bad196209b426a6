# All passes up to Linalg, and the functions that register them.
tosa_opt_add_library(Pipelines
  SOURCES InitAll.cpp

  LINK
  TosaOpt::ConverterPasses
  TosaOpt::TFLQuantize
  TosaOpt::TFLToTosaPipeline
  TosaOpt::TosaToLinalg
  PCH TFL
)
# Programs may reach CodeGen through the installed target, where it is built already.
target_link_libraries(TosaOptPipelines INTERFACE $<INSTALL_INTERFACE:TosaOpt::CodeGen>)
