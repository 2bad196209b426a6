tosa_opt_tablegen(TosaOptTFToTFLIncGen Conversion/TFToTFLPasses.td
  TFToTFLPasses.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TFToTFL
  SOURCES
  FlexOps.cpp
  FuseLayers.cpp
  Passes.cpp
  Translate.cpp
  Rules/Apply.cpp
  Rules/Elementwise.cpp
  Rules/FakeQuant.cpp
  Rules/Indexing.cpp
  Rules/Layout.cpp
  Rules/Products.cpp
  Rules/Program.cpp
  Rules/Reductions.cpp
  Rules/RuleContext.cpp
  Rules/Rules.cpp
  Rules/TensorLists.cpp
  Rules/Windows.cpp

  LINK TosaOpt::Quant TosaOpt::TFLTransforms TosaOpt::TFTransforms
  DEPENDS TosaOptTFToTFLIncGen
  PCH TFL
)
tosa_opt_use_flatbuffers(TosaOptTFToTFL)
