add_subdirectory(Transforms)

tosa_opt_add_library(TFLiteConverter
  SOURCES
  Calibration/Balance.cpp
  Calibration/Calibrate.cpp
  Calibration/Candidate.cpp
  Calibration/Clipping.cpp
  Calibration/Promotion.cpp
  Calibration/Saturation.cpp
  Calibration/Sensitivity.cpp
  Calibration/Statistics.cpp
  Convert.cpp
  Graphviz.cpp
  Quantization.cpp

  LINK TosaOpt::Accuracy TosaOpt::ConverterPasses TosaOpt::Pipelines
  PCH TFL
)
tosa_opt_add_other_name(Converter TFLiteConverter)
