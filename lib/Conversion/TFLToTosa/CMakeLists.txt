tosa_opt_add_library(TFLToTosa
  SOURCES
  Activations.cpp
  Arithmetic.cpp
  Casts.cpp
  Comparisons.cpp
  Constants.cpp
  Converter.cpp
  Convolutions.cpp
  Divisions.cpp
  Gathers.cpp
  Layout.cpp
  Legalize.cpp
  LegalizePass.cpp
  LinearLayer.cpp
  Math.cpp
  MatMuls.cpp
  Normalizations.cpp
  PatternList.cpp
  Pools.cpp
  Reductions.cpp
  Resizes.cpp
  Slices.cpp
  Types.cpp
  Windows.cpp

  LINK TosaOpt::Builder TosaOpt::TFLDialect TosaOpt::TFLTransforms
  PCH TFL
)
