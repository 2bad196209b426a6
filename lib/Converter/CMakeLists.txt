tosa_opt_tablegen(TosaOptConverterIncGen Converter/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

# Apart from the rest, so that tosa-opt has these passes without a JIT.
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
# FlexBuffers then needs only its headers.
set_source_files_properties(CustomOptions.cpp PROPERTIES
  COMPILE_DEFINITIONS FLATBUFFERS_LOCALE_INDEPENDENT=0)

tosa_opt_add_library(Converter
  SOURCES
  Calibrate.cpp
  Convert.cpp
  Graphviz.cpp
  Samples.cpp

  LINK TosaOpt::ConverterPasses TosaOpt::Pipelines TosaOpt::Runner
  PCH TFL
)
