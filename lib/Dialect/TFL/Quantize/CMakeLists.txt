tosa_opt_tablegen(TosaOptTFLQuantizeIncGen Dialect/TFL/Quantize/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TFLQuantize
  SOURCES
  Annotations.cpp
  Grid.cpp
  Quantize.cpp
  QuantizeWeights.cpp
  Rules.cpp
  Weights.cpp

  LINK TosaOpt::Quant TosaOpt::TFLDialect
  DEPENDS TosaOptTFLQuantizeIncGen
  PCH TFL
)
