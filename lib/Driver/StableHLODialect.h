//===- StableHLODialect.h - Composite ops in TFL text -----------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_STABLEHLODIALECT_H
#define TOSA_OPT_DRIVER_STABLEHLODIALECT_H

#include "mlir/IR/Dialect.h"

namespace mlir::tosa_opt {

/// As much of the `stablehlo` dialect as a TFL model's text needs: `composite`,
/// which is a call of its decomposition. Only the tools register it, since a
/// program that links the libraries may have the real dialect.
class StableHLODialect : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StableHLODialect)

  explicit StableHLODialect(MLIRContext *context);
  static constexpr StringLiteral getDialectNamespace() { return "stablehlo"; }

  std::optional<ParseOpHook>
  getParseOperationHook(StringRef opName) const override;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_STABLEHLODIALECT_H
