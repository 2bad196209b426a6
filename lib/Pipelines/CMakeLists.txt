tosa_opt_add_library(TFLToTosaPipeline
  SOURCES TFLToTosaPipeline.cpp
  LINK TosaOpt::Devices TosaOpt::TFToTosa
  PCH TFL
)

tosa_opt_add_library(Split
  SOURCES Split.cpp
  LINK TosaOpt::TargetTFLite TosaOpt::TargetTOSA TosaOpt::TFLToTosaPipeline
  PCH TFL
)
