tosa_opt_add_library(Pipelines
  SOURCES
  InitAll.cpp

  LINK
  TosaOpt::Support
  TosaOpt::TFLDialect
  TosaOpt::TFLTransforms
  TosaOpt::TosaToLinalg
  PCH TFL
)
