tosa_opt_add_library(Quant
  SOURCES
  Multiplier.cpp
  Quantization.cpp
  Tables.cpp

  PCH None
)
