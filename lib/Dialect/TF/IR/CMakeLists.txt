tosa_opt_tablegen(TosaOptTFOpsIncGen Dialect/TF/IR/TFOps.td
  TFOps.h.inc -gen-op-decls
  TFOps.cpp.inc -gen-op-defs)

tosa_opt_add_library(TFDialect
  SOURCES
  ExportDialects.cpp
  Node.cpp
  TFDialect.cpp

  LINK TosaOpt::Support
  DEPENDS TosaOptTFOpsIncGen
)
