tosa_opt_add_library(TFTransforms
  SOURCES
  DeadCode.cpp
  FlattenGraphs.cpp
  Functions.cpp
  Normalize.cpp
  RetypingScope.cpp
  Variables.cpp

  LINK TosaOpt::TFDialect TosaOpt::TFLTransforms
  PCH TFL
)
