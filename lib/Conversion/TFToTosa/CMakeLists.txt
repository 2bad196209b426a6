tosa_opt_add_library(TFToTosa
  SOURCES
  Elementwise.cpp
  LegalizeTF.cpp

  LINK TosaOpt::TFLToTosa TosaOpt::TFToTFL
  PCH TFL
)
