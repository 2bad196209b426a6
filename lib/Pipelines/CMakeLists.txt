tosa_opt_add_library(Pipelines
  SOURCES
  InitAll.cpp

  LINK
  TosaOpt::Support
  TosaOpt::TFLDialect
  TosaOpt::TosaToLinalg
  PCH TFL
)
