tosa_opt_tablegen(TosaOptConverterIncGen TFLiteConverter/Transforms/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

# Apart from the converter, so that tosa-opt has these passes without a JIT.
tosa_opt_add_library(ConverterPasses
  SOURCES
  CustomOps.cpp
  CustomOptions.cpp
  CutGraph.cpp
  KnownOps.cpp
  OpDef.cpp

  LINK TosaOpt::TargetTFLite TosaOpt::TFToTFL
  DEPENDS TosaOptConverterIncGen TosaOptTFLiteSchemaGen
  PCH TFL
)
tosa_opt_use_flatbuffers(TosaOptConverterPasses)
