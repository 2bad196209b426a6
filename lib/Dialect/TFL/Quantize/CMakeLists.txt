tosa_opt_tablegen(TosaOptTFLQuantizeIncGen Dialect/TFL/Quantize/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TFLQuantize
  SOURCES
  Annotations.cpp
  Grid.cpp
  Passes.cpp
  Plan.cpp
  Quantize.cpp
  QuantizeWeights.cpp
  Ranges.cpp
  Rules.cpp
  Weights.cpp

  LINK TosaOpt::Quant TosaOpt::TFLDialect
  DEPENDS TosaOptTFLQuantizeIncGen
  PCH TFL
)
