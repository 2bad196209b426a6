tosa_opt_add_library(TFTransforms
  SOURCES FlattenGraphs.cpp
  LINK TosaOpt::TFDialect
)
