tosa_opt_tablegen(TosaOptCodeGenIncGen CodeGen/Passes.td
  Passes.h.inc "-gen-pass-decls -name CPU")

tosa_opt_add_library(CodeGen
  SOURCES
  Access.cpp
  Bufferize.cpp
  CallRuntime.cpp
  Contraction.cpp
  ConvertToLLVM.cpp
  Elementwise.cpp
  Formula.cpp
  FormulaEmitter.cpp
  Fusion.cpp
  GenerateKernels.cpp
  Instructions.cpp
  KernelBuilder.cpp
  Kernels.cpp
  KernelTable.cpp
  OutlineKernels.cpp
  Peak.cpp
  Pipeline.cpp
  PlanArena.cpp
  ReturnStatus.cpp
  Simplify.cpp
  Stencil.cpp
  Target.cpp
  Tiles.cpp
  Window.cpp

  LINK
  TosaOpt::Support

  DEPENDS
  TosaOptCodeGenIncGen

  PCH Linalg
)
