tosa_opt_add_library(Pipelines
  SOURCES
  InitAll.cpp
  TFLToTosaPipeline.cpp

  LINK
  TosaOpt::ConverterPasses
  TosaOpt::CodeGen
  TosaOpt::Support
  TosaOpt::Targeting
  TosaOpt::TFLDialect
  TosaOpt::TFLQuantize
  TosaOpt::TFLToTosa
  TosaOpt::TFLTransforms
  TosaOpt::TFToTFL
  TosaOpt::TFToTosa
  TosaOpt::TosaToLinalg
  TosaOpt::Transforms
  PCH TFL
)
