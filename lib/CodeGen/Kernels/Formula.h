//===- Formula.h - What a kernel computes for each element ------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_FORMULA_H
#define TOSA_OPT_CODEGEN_KERNELS_FORMULA_H

#include "CodeGen/Kernels/Access.h"

#include "mlir/IR/Block.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"

#include <memory>

namespace mlir::tosa_opt::codegen {

/// The scalar ops of several fused elementwise operations: like the body of a
/// `linalg.generic`, but free of any one shape.
struct Formula {
  struct Operand {
    enum Kind {
      /// The element of the tensor `value` that `access` visits.
      Element,
      /// The index that `access` visits.
      Position,
      /// The whole tensor `value`, for `tensor.extract`.
      Table,
      /// The scalar `value`.
      Scalar,
      /// The element of the result of the kernel's stencil.
      Accumulator
    };
    Kind kind;
    Value value;
    Access access;

    bool isAccessed() const { return kind == Element || kind == Position; }
  };

  /// The number of elements.
  int64_t size = 0;
  SmallVector<Operand> operands;
  /// Has an argument for each operand, and ends in a `linalg.yield`.
  std::unique_ptr<Block> body = std::make_unique<Block>();
  /// Where the elements go.
  Access output;

  /// The formula of `size` elements whose result is its one operand.
  static Formula forward(const Operand &operand, int64_t size,
                         const Access &output);

  Value addOperand(Operand operand, Type type, Location loc);
  /// The operand that `value` stands for, if it is an argument of the body.
  const Operand *getOperand(Value value) const;
  Value getResult() const { return body->back().getOperand(0); }

  /// Whether every access is linear in loops of `shape`.
  bool fits(ArrayRef<int64_t> shape) const;
  /// The fewest nested loops in which all of its accesses are linear.
  SmallVector<int64_t> getShape() const;
  /// A rough count of the instructions for one vector of elements.
  int64_t getCost() const;
  /// Drops the ops and operands that the result does not depend on.
  void prune();
};

/// Bounds on the integers in a formula, constant tensors included.
class IntegerRanges {
public:
  explicit IntegerRanges(const Formula &formula) : formula(formula) {}

  /// The least and the greatest signed value.
  std::pair<int64_t, int64_t> get(Value value);

private:
  ConstantIntRanges infer(Value value);
  ConstantIntRanges lookup(Value value);

  const Formula &formula;
  DenseMap<Value, std::optional<ConstantIntRanges>> known;
};

/// Rewrites `formula` into fewer or narrower ops with the same results.
void simplify(Formula &formula);

/// Whether kernels can hold scalars of `type` in vectors.
bool isVectorElement(Type type);
/// Whether `type` is a tensor of such scalars, static and not empty.
bool isKernelTensor(Type type);
/// `tensor`, or the tensor that it is a reshape of.
Value skipReshapes(Value tensor);
/// The data of `tensor`, if it is a readable constant or a reshape of one.
ElementsAttr getConstantData(Value tensor);
/// The one value of all elements of `tensor`, if that is a constant.
TypedAttr getUniformConstant(Value tensor);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_FORMULA_H
