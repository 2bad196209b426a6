tosa_opt_tablegen(TosaOptTransformsIncGen Transforms/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(Transforms
  SOURCES
  CleanUp.cpp
  Deduplicate.cpp
  InlineConstants.cpp
  IsolateRegions.cpp
  LowerPadRanks.cpp
  LowerRanks.cpp
  SplitWindows.cpp
  WarnPastLevel.cpp

  LINK TosaOpt::Builder
  DEPENDS TosaOptTransformsIncGen
)
