//===- Passes.h - The steps from Linalg to CPU code -------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_PASSES_H
#define TOSA_OPT_CODEGEN_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DECL
#include "tosa-opt/CodeGen/Passes.h.inc"

/// The module's array of the messages that a status other than 0 stands for.
inline constexpr llvm::StringLiteral kFailuresAttr = "tosa_opt.failures";

/// The alignment of each buffer that the generated code owns: a cache line.
inline constexpr int64_t kBufferAlignment = 64;

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_PASSES_H
