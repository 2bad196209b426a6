tosa_opt_add_library(TFToTFL
  SOURCES
  DeadCode.cpp
  Elementwise.cpp
  FakeQuant.cpp
  Flex.cpp
  Fuse.cpp
  Indexing.cpp
  Layout.cpp
  NodeBuilder.cpp
  Normalize.cpp
  Products.cpp
  Reductions.cpp
  Rules.cpp
  TFToTFL.cpp
  TensorLists.cpp
  Translate.cpp
  Variables.cpp
  Windows.cpp

  LINK TosaOpt::Quant TosaOpt::TFLTransforms TosaOpt::TFTransforms
  PCH TFL
)
tosa_opt_use_flatbuffers(TosaOptTFToTFL)
# FlexBuffers then needs only its headers.
set_source_files_properties(Flex.cpp PROPERTIES
  COMPILE_DEFINITIONS FLATBUFFERS_LOCALE_INDEPENDENT=0)
