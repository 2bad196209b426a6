//===- QuantForkDialect.h - Calibration ops in TFL --------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_QUANTFORKDIALECT_H
#define TOSA_OPT_DIALECT_TFL_IR_QUANTFORKDIALECT_H

#include "mlir/IR/Dialect.h"

namespace mlir::tosa_opt::tfl {

/// The `quantfork` dialect, whose `stats` op TensorFlow prints for each tensor
/// that has a recorded range. Its ops are all unregistered.
class QuantForkDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(QuantForkDialect)

  explicit QuantForkDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                TypeID::get<QuantForkDialect>()) {
    allowUnknownOperations();
  }
  static constexpr StringLiteral getDialectNamespace() { return "quantfork"; }
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_QUANTFORKDIALECT_H
