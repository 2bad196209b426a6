//===- KernelTable.h - One function for equal kernels -----------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_KERNELTABLE_H
#define TOSA_OPT_CODEGEN_KERNELS_KERNELTABLE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt {

/// The kernels of a module: private functions that take buffers and scalars,
/// and return nothing.
class KernelTable {
public:
  explicit KernelTable(ModuleOp module) : symbols(module) {}

  using BodyBuilder = function_ref<void(ImplicitLocOpBuilder &, ValueRange)>;

  /// Calls a kernel whose body `build` makes, or an earlier one that equals
  /// it. `disjoint` promises that no buffer written overlaps another operand.
  func::CallOp call(OpBuilder &b, Location loc, StringRef name,
                    ValueRange operands, bool disjoint, BodyBuilder build);

private:
  SymbolTable symbols;
  DenseMap<llvm::hash_code, SmallVector<func::FuncOp, 1>> kernels;
  unsigned count = 0;
};

/// Makes the kernels of a module declarations while it lives, for an analysis
/// that would find nothing in them.
class HiddenKernels {
public:
  explicit HiddenKernels(ModuleOp module);
  ~HiddenKernels();

private:
  std::vector<std::pair<func::FuncOp, std::unique_ptr<Region>>> bodies;
};

/// Whether `function` was made by a KernelTable.
bool isKernel(func::FuncOp function);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_KERNELS_KERNELTABLE_H
