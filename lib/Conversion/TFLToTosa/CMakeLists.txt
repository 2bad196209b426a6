tosa_opt_add_library(TFLToTosa
  SOURCES
  Activations.cpp
  Arithmetic.cpp
  Arrangements.cpp
  Bitcasts.cpp
  Casts.cpp
  Combining.cpp
  Comparisons.cpp
  Constants.cpp
  Converter.cpp
  Convolutions.cpp
  Detection.cpp
  Divisions.cpp
  Gathers.cpp
  Layout.cpp
  Legalize.cpp
  LegalizePass.cpp
  LinearLayer.cpp
  Math.cpp
  MatMuls.cpp
  Normalizations.cpp
  Ordering.cpp
  PatternList.cpp
  Pools.cpp
  Reductions.cpp
  Resizes.cpp
  Scans.cpp
  Scatters.cpp
  Signals.cpp
  Slices.cpp
  StableHLO.cpp
  Types.cpp
  Windows.cpp

  LINK TosaOpt::Builder TosaOpt::TFLDialect TosaOpt::TFLTransforms
  PCH TFL
)
