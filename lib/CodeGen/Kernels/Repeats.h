//===- Repeats.h - One kernel for layers that are alike ---------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_REPEATS_H
#define TOSA_OPT_CODEGEN_KERNELS_REPEATS_H

#include "CodeGen/Kernels/Formula.h"

#include "mlir/IR/Builders.h"

namespace mlir::tosa_opt::codegen {

/// Finds formulas that differ only in their constants, as the steps of an
/// unrolled quantized loop do.
class Repeats {
public:
  /// If many formulas were like this one, makes operands of the constants in
  /// which they differ. `caller` builds their values.
  void generalize(ImplicitLocOpBuilder &caller, Formula &formula);

private:
  struct Family {
    /// Those of the first formula, and null where another has differed.
    SmallVector<Attribute> constants;
    unsigned members = 0;
  };
  DenseMap<llvm::hash_code, Family> families;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_REPEATS_H
