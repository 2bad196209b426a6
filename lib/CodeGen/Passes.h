//===- Passes.h - The steps from Linalg to CPU code -------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_PASSES_H
#define TOSA_OPT_CODEGEN_PASSES_H

#include "CodeGen/Kernels/Names.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DECL
#include "tosa-opt/CodeGen/Passes.h.inc"

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_PASSES_H
