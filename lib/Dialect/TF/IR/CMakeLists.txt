tosa_opt_add_library(TFDialect
  SOURCES
  ExportDialects.cpp
  Node.cpp
  TFDialect.cpp

  LINK TosaOpt::Support
)
