tosa_opt_add_library(Transforms
  SOURCES
  InlineConstants.cpp
  IsolateRegions.cpp
  LowerPadRanks.cpp

  LINK TosaOpt::Builder
)
