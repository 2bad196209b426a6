tosa_opt_add_library(Builder
  SOURCES
  ControlFlow.cpp
  Elementwise.cpp
  Layout.cpp
  Quantized.cpp
  TosaBuilder.cpp

  LINK TosaOpt::Quant TosaOpt::Support
)
