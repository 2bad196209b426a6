tosa_opt_add_library(TFLToTosaPipeline
  SOURCES TFLToTosaPipeline.cpp
  LINK TosaOpt::Devices TosaOpt::TFToTosa
  PCH TFL
)
