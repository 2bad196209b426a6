add_subdirectory(Transforms)

tosa_opt_add_library(TFLiteConverter
  SOURCES
  Calibrate.cpp
  Convert.cpp
  Graphviz.cpp
  Samples.cpp

  LINK TosaOpt::ConverterPasses TosaOpt::Pipelines TosaOpt::Runner
  PCH TFL
)
tosa_opt_add_other_name(Converter TFLiteConverter)
