//===- Step.h - Ops that work element by element ----------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_STEP_H
#define TOSA_OPT_CODEGEN_KERNELS_STEP_H

#include "CodeGen/Kernels/Formula.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::tosa_opt::codegen {

/// An op that computes each element of its result by itself.
struct Step {
  struct Input {
    /// A scalar, or a tensor that is not a reshape.
    Value value;
    Access access;
    /// Null for a slice, which has no body.
    BlockArgument argument;

    /// Whether each element is read once, in order.
    bool isInOrder() const {
      auto type = dyn_cast<ShapedType>(value.getType());
      return type && access.isInOrder(type.getNumElements());
    }
  };

  Operation *op;
  SmallVector<Input> inputs = {};
  Block *body = nullptr;

  /// Whether it gives the elements of its one input as they are.
  bool onlyMoves() const {
    return inputs.size() == 1 &&
           isa<ShapedType>(inputs.front().value.getType()) &&
           (!body ||
            body->getTerminator()->getOperand(0) == inputs.front().argument);
  }

  /// The access whose offsets are the values of `linalg.index`.
  Access getAccess(linalg::IndexOp index) const {
    auto type = cast<ShapedType>(op->getResult(0).getType());
    SmallVector<int64_t> strides(type.getRank());
    strides[index.getDim()] = 1;
    return Access(type.getShape(), strides);
  }
};

/// `op` as a step, if kernels can compute it so. It may be null.
std::optional<Step> getStep(Operation *op);

/// Where the elements of a tensor lie before any op has moved them.
struct View {
  Value source;
  Access access;
};
View findView(Value tensor);

int64_t countElements(Value tensor);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_STEP_H
