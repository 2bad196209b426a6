tosa_opt_tablegen(TosaOptCodeGenIncGen CodeGen/Passes.td
  Passes.h.inc "-gen-pass-decls -name CPU")

tosa_opt_add_library(CodeGen
  SOURCES
  Bufferize.cpp
  CallRuntime.cpp
  ConvertToLLVM.cpp
  ElideCopies.cpp
  GenerateKernels.cpp
  OutlineKernels.cpp
  Pipeline.cpp
  PlanArena.cpp
  ReturnStatus.cpp
  UseCallerMemory.cpp
  Kernels/Access.cpp
  Kernels/Buffers.cpp
  Kernels/ConstantTensor.cpp
  Kernels/Contractions.cpp
  Kernels/CPU.cpp
  Kernels/Elementwise.cpp
  Kernels/Formula.cpp
  Kernels/FormulaEmitter.cpp
  Kernels/Fusion.cpp
  Kernels/Instructions.cpp
  Kernels/KernelBuilder.cpp
  Kernels/Kernels.cpp
  Kernels/KernelTable.cpp
  Kernels/Packing.cpp
  Kernels/Peak.cpp
  Kernels/Repeats.cpp
  Kernels/Rows.cpp
  Kernels/SimplifyFormula.cpp
  Kernels/SmallInstructions.cpp
  Kernels/Staging.cpp
  Kernels/Stencil.cpp
  Kernels/Step.cpp
  Kernels/Subtarget.cpp
  Kernels/Tiles.cpp
  Kernels/Windows.cpp

  LINK
  TosaOpt::Support

  DEPENDS
  TosaOptCodeGenIncGen

  PCH Linalg
)
# See tosa-opt/InitAll.h.
target_compile_definitions(TosaOptCodeGen INTERFACE TOSA_OPT_LINKS_CODEGEN)
