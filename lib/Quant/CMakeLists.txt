tosa_opt_add_library(Quant
  SOURCES
  FakeQuant.cpp
  FixedPointTables.cpp
  Multiplier.cpp
  Quantization.cpp
  Tables.cpp

  PCH None
)
