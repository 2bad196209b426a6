tosa_opt_tablegen(TosaOptCodeGenIncGen CodeGen/Passes.td
  Passes.h.inc "-gen-pass-decls -name CPU")

tosa_opt_add_library(CodeGen
  SOURCES
  Bufferize.cpp
  ConvertToLLVM.cpp
  KernelTable.cpp
  OutlineKernels.cpp
  Pipeline.cpp
  PlanArena.cpp
  ReturnStatus.cpp

  LINK
  TosaOpt::Support

  DEPENDS
  TosaOptCodeGenIncGen

  PCH Linalg
)
