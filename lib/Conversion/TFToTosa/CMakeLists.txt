tosa_opt_tablegen(TosaOptTFToTosaIncGen Conversion/TFToTosaPasses.td
  TFToTosaPasses.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TFToTosa
  SOURCES
  Elementwise.cpp
  LegalizeTF.cpp
  Passes.cpp

  LINK TosaOpt::TFLToTosa TosaOpt::TFToTFL
  DEPENDS TosaOptTFToTosaIncGen
  PCH TFL
)
