tosa_opt_add_library(Builder
  SOURCES
  Bounds.cpp
  ControlFlow.cpp
  Elementwise.cpp
  Extents.cpp
  Int64Casts.cpp
  Layout.cpp
  Quantized.cpp
  Rescaling.cpp
  TosaBuilder.cpp

  LINK TosaOpt::Quant TosaOpt::Support
)
