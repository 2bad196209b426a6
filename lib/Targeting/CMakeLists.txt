tosa_opt_tablegen(TosaOptTargetingIncGen Targeting/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(Targeting
  SOURCES
  Description.cpp
  FloatFallback.cpp
  JsonDocument.cpp
  Operators.cpp
  Parts.cpp
  Passes.cpp
  Report.cpp
  Rewrites.cpp
  Target.cpp
  TargetFile.cpp
  TosaTrial.cpp
  Transform.cpp

  LINK
  TosaOpt::Builder
  TosaOpt::TargetTFLite
  TosaOpt::TFLToTosa
  TosaOpt::TFLTransforms
  TosaOpt::TFToTFL
  TosaOpt::TFToTosa
  DEPENDS TosaOptTargetingIncGen
  PCH TFL
)
