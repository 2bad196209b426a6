tosa_opt_add_library(Accuracy
  SOURCES
  Comparison.cpp
  Matching.cpp
  Probe.cpp
  Reals.cpp
  Runtime.cpp
  Samples.cpp

  LINK TosaOpt::Runner TosaOpt::TargetTFLite TosaOpt::TFLToTosaPipeline
  PCH TFL
)
