//===- TFDialect.h - TensorFlow's dialects ----------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TF_IR_TFDIALECT_H
#define TOSA_OPT_DIALECT_TF_IR_TFDIALECT_H

#include "mlir/IR/Dialect.h"

namespace mlir::tosa_opt::tf {

/// The `tf` dialect: TensorFlow's operators.
class TFDialect : public Dialect {
public:
  explicit TFDialect(MLIRContext *context);
  static constexpr StringLiteral getDialectNamespace() { return "tf"; }
};

/// The `tf_type` dialect. Its types and attributes are kept as the opaque text
/// that TensorFlow prints, such as `!tf_type.resource<tensor<4xf32>>`.
class TFTypeDialect : public Dialect {
public:
  explicit TFTypeDialect(MLIRContext *context);
  static constexpr StringLiteral getDialectNamespace() { return "tf_type"; }

  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override;

  /// The type `!tf_type.<name>`.
  static Type getType(MLIRContext *context, StringRef name);
  /// The `<name>` of a `!tf_type.<name><...>`, or "" for any other type.
  static StringRef getTypeName(Type type);
};

} // namespace mlir::tosa_opt::tf

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::tosa_opt::tf::TFDialect)
MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::tosa_opt::tf::TFTypeDialect)

#endif // TOSA_OPT_DIALECT_TF_IR_TFDIALECT_H
