//===- Variable.h - A tensor that outlives a call ---------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_VARIABLE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_VARIABLE_H

#include "Builder/Tensors.h"
#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/IR/SymbolTable.h"

namespace mlir::tosa_opt {

namespace internal {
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
} // namespace internal
using internal::Variable;

/// Why no variable can hold `original`, or "".
std::string explainUnfitState(Value original);

/// The first value of a state like `original`. As in LiteRT, that is the zero
/// point for int8, and bytes of zero for every other type.
ElementsAttr getResetValue(Value original,
                           TosaVersion version = TosaVersion::V1_0);

/// `x` under another type that has the same bytes.
Value retype(TosaBuilder &b, Value x, Type type);

/// Declares a variable ahead of the module's first function.
Variable declareVariable(SymbolTable &symbols, Location loc, StringRef name,
                         ElementsAttr initial);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_VARIABLE_H
