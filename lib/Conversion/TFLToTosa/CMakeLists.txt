tosa_opt_tablegen(TosaOptTFLToTosaIncGen Conversion/TFLToTosaPasses.td
  TFLToTosaPasses.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(TFLToTosa
  SOURCES
  Legalize.cpp
  Passes.cpp
  Populate.cpp
  Resources.cpp
  Core/Dequantize.cpp
  Core/PatternContext.cpp
  Core/PatternList.cpp
  Core/ShapeLists.cpp
  Core/StoredWeights.cpp
  Core/Types.cpp
  Core/Variable.cpp
  Patterns/Activations.cpp
  Patterns/Arithmetic.cpp
  Patterns/Bitcasts.cpp
  Patterns/Casts.cpp
  Patterns/Comparisons.cpp
  Patterns/ComputedSlices.cpp
  Patterns/Constants.cpp
  Patterns/ControlFlow.cpp
  Patterns/Convolutions.cpp
  Patterns/Detection.cpp
  Patterns/Diagonals.cpp
  Patterns/Divisions.cpp
  Patterns/ExactFloats.cpp
  Patterns/ExactRescales.cpp
  Patterns/FloatBits.cpp
  Patterns/Gathers.cpp
  Patterns/HybridLayer.cpp
  Patterns/Layout.cpp
  Patterns/LinearLayer.cpp
  Patterns/Lookups.cpp
  Patterns/Math.cpp
  Patterns/MatMuls.cpp
  Patterns/Normalizations.cpp
  Patterns/Pools.cpp
  Patterns/Reducers.cpp
  Patterns/Reductions.cpp
  Patterns/Resizes.cpp
  Patterns/RunningSums.cpp
  Patterns/Scans.cpp
  Patterns/Scatters.cpp
  Patterns/Selection.cpp
  Patterns/ShortSums.cpp
  Patterns/Sigmoids.cpp
  Patterns/Signals.cpp
  Patterns/Slices.cpp
  Patterns/SoftFloat.cpp
  Patterns/Sorting.cpp
  Patterns/StableHLO.cpp
  Patterns/Windows.cpp
  Recurrent/IntegerLSTM.cpp
  Recurrent/LSTMs.cpp
  Recurrent/MicroLSTM.cpp
  Recurrent/Recurrence.cpp
  Recurrent/RNNs.cpp
  Recurrent/States.cpp

  LINK TosaOpt::Builder TosaOpt::TFLDialect TosaOpt::TFLTransforms TosaOpt::Transforms
  DEPENDS TosaOptTFLToTosaIncGen
  PCH TFL
)
