//===- Variable.h - A tensor that outlives a call ---------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_VARIABLE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_VARIABLE_H

#include "Builder/TosaBuilder.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::tosa_opt {

/// A variable of any of TOSA's tensor types but i48. TOSA's own hold only i8,
/// f16 or f32, so a bool is kept as i8, a bf16 as f32, and a wider integer as
/// one i8 variable for each of its bytes, the lowest first.
class Variable {
public:
  Variable() = default;
  /// Declares a variable at the builder's place in the module of `symbols`. It
  /// has the type of `initial`, and `name` or one like it that is still free.
  Variable(TosaBuilder &b, SymbolTable &symbols, StringRef name,
           ElementsAttr initial);

  Value read(TosaBuilder &b) const;
  void write(TosaBuilder &b, Value x) const;

  ArrayRef<tosa::VariableOp> getDeclarations() const { return parts; }

private:
  RankedTensorType type;
  SmallVector<tosa::VariableOp, 1> parts;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_VARIABLE_H
