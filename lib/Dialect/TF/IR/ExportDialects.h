//===- ExportDialects.h - The dialects around tf ops ------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TF_IR_EXPORTDIALECTS_H
#define TOSA_OPT_DIALECT_TF_IR_EXPORTDIALECTS_H

#include "mlir/IR/Dialect.h"

namespace mlir::tosa_opt::tf {

/// The `tf_executor` dialect: a dataflow graph with control dependencies. Its
/// ops parse in TensorFlow's syntax and print in the generic one.
class TFExecutorDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TFExecutorDialect)

  explicit TFExecutorDialect(MLIRContext *context);
  static constexpr StringLiteral getDialectNamespace() { return "tf_executor"; }

  std::optional<ParseOpHook>
  getParseOperationHook(StringRef opName) const override;

  /// The type of a control dependency.
  static Type getControlType(MLIRContext *context);
};

/// The `tf_saved_model` dialect: a SavedModel's variables and initializers.
class TFSavedModelDialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TFSavedModelDialect)

  explicit TFSavedModelDialect(MLIRContext *context);
  static constexpr StringLiteral getDialectNamespace() {
    return "tf_saved_model";
  }
};

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_DIALECT_TF_IR_EXPORTDIALECTS_H
