tosa_opt_add_library(Quant
  SOURCES
  FakeQuant.cpp
  FixedPointTables.cpp
  Multiplier.cpp
  Quantization.cpp
  Staircase.cpp
  Tables.cpp

  PCH None
)
