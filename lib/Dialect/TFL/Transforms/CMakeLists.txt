tosa_opt_tablegen(TosaOptTFLPassesIncGen Dialect/TFL/Transforms/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TFLTransforms
  SOURCES
  ControlFlow.cpp
  ConvertUint8.cpp
  Densify.cpp
  DequantizeSoftmax.cpp
  DynamicSizes.cpp
  Evaluate.cpp
  IgnoredScales.cpp
  Inline.cpp
  ListWrites.cpp
  Metadata.cpp
  Passes.cpp
  Prepare.cpp
  RefineShapes.cpp
  Retype.cpp
  ShapeAnalysis.cpp
  StableHLO.cpp
  StorageTypes.cpp
  Uses.cpp
  WarnInt64.cpp

  LINK TosaOpt::Support TosaOpt::TFLDialect
  DEPENDS TosaOptTFLPassesIncGen
  PCH TFL
)
