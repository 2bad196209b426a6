tosa_opt_tablegen(TosaOptTransformsIncGen Transforms/Passes.td
  Passes.h.inc "-gen-pass-decls -name Generated")

tosa_opt_add_library(Transforms
  SOURCES
  CancelTransposes.cpp
  CleanUp.cpp
  ConstantIndices.cpp
  Deduplicate.cpp
  Evaluate.cpp
  FuseChains.cpp
  InlineConstants.cpp
  IsolateRegions.cpp
  LowerPadRanks.cpp
  LowerRanks.cpp
  Rewriting.cpp
  SplitWindows.cpp
  StateAsArguments.cpp
  UnrollLoops.cpp
  WarnPastLevel.cpp

  LINK TosaOpt::Builder
  DEPENDS TosaOptTransformsIncGen
)
