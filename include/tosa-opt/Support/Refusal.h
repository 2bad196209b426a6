//===- Refusal.h - Why an operator is not converted -------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_REFUSAL_H
#define TOSA_OPT_SUPPORT_REFUSAL_H

#include "mlir/IR/Operation.h"

#include <functional>
#include <string>

namespace mlir::tosa_opt {

/// An operator that cannot become TOSA, or that a device cannot run.
struct Refusal {
  Refusal(Operation *op, std::string reason);

  /// Valid until the IR changes. The other fields stay valid.
  Operation *op;
  /// The name of the op, such as "tfl.conv_2d", or a custom operator's code.
  std::string name;
  /// Where it is in the model, as "CONV_2D, operator 3 of subgraph 0", or else
  /// in the text, as "model.mlir:12:8".
  std::string place;
  /// The name of its first result, or "".
  std::string tensor;
  /// A clause about the operator, such as "its stride is not a constant".
  std::string reason;
};

/// Is told of each refusal. It may be called on several threads at once.
using RefusalFn = std::function<void(const Refusal &)>;

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_REFUSAL_H
