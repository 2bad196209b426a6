//===- InitAll.h - Register all of tosa-opt ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_INITALL_H
#define TOSA_OPT_INITALL_H

#ifdef TOSA_OPT_LINKS_CODEGEN
#include "tosa-opt/CodeGen/Pipeline.h"
#endif

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::tosa_opt {

/// Adds our dialects, and the upstream ones that a model's text may use.
void registerDialects(DialectRegistry &registry);

namespace internal {
void registerPassesUpToLinalg();
} // namespace internal

/// Makes our passes and pipelines available by name. Those from Linalg to CPU
/// code are among them if the caller links TosaOpt::CodeGen.
static inline void registerPasses() {
  internal::registerPassesUpToLinalg();
#ifdef TOSA_OPT_LINKS_CODEGEN
  registerCodeGenPasses();
#endif
}

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_INITALL_H
