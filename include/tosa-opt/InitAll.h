//===- InitAll.h - Register all of tosa-opt ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_INITALL_H
#define TOSA_OPT_INITALL_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::tosa_opt {

/// Adds our dialects, and the upstream ones that a model's text may use.
void registerDialects(DialectRegistry &registry);

/// Makes our passes and pipelines available by name.
void registerPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_INITALL_H
