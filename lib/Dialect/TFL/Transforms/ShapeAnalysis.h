//===- ShapeAnalysis.h - What is known of each tensor -----------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_SHAPEANALYSIS_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_SHAPEANALYSIS_H

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Dialect/TFL/Transforms/ControlFlow.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt::tfl {

/// A tensor, and one of its axes.
using Dimension = std::pair<Value, size_t>;

/// An unknown number that is `factor` times the size of a dimension. With a
/// factor of 0, nothing is known.
struct Multiple {
  Dimension of;
  int64_t factor = 0;

  bool operator==(const Multiple &other) const {
    return of == other.of && factor == other.factor;
  }
};

/// What holds for a value whenever it is computed.
struct Fact {
  Fact(std::optional<Dims> shape = {}, std::optional<Dims> elements = {},
       Attribute variable = {})
      : shape(std::move(shape)), elements(std::move(elements)),
        variable(variable) {}

  std::optional<Dims> shape;
  /// The elements of a small tensor, as Evaluate.h describes them.
  std::optional<Dims> elements;
  /// The container and name of the variable that a handle stands for.
  Attribute variable;
  /// Each is empty, or has an entry for each size or element.
  SmallVector<Multiple, 0> sizeMultiples, elementMultiples;
};

/// Runs functions on facts in place of tensors, without changing them. A loop
/// or variable starts with its first shape, and forgets the sizes that turn out
/// to change. Each op is visited a bounded number of times.
class ShapeAnalysis {
public:
  /// `wholeProgram` says that no other function assigns a variable. Reports
  /// every contradiction.
  LogicalResult run(ArrayRef<func::FuncOp> functions, bool wholeProgram);

  /// What was found out about `value`; null if it is never computed, or if it
  /// is a constant or argument whose type says all.
  const Fact *find(Value value) const;
  std::optional<Dims> getShape(Value value) const;
  std::optional<Dims> getElements(Value value) const;
  /// An unknown size of `value`, in terms of the earliest tensor that has it.
  Multiple getSize(Value value, size_t axis) const;
  /// The region that `op` always runs, if there is one.
  Region *getTakenBranch(IfOp op) const;

private:
  Fact get(Value value) const;
  /// Records `fact` and the type of `value`; `op` is to blame if they disagree.
  void bind(Value value, Fact fact, Operation *op);

  void visit(Region &region);
  void visit(Operation *op);
  void visitRule(Operation *op);
  void visitBranch(IfOp op);
  void visitLoop(WhileOp op);
  void visitAssignment(AssignVariableOp op);
  void visitRead(ReadVariableOp op);

  DenseMap<Value, Fact> facts;
  llvm::MapVector<Operation *, std::string> errors;

  /// A loop or the variables that have not settled after this many rounds keep
  /// their declared shapes.
  static constexpr int kMaxRounds = 8;
  struct Loop {
    Shapes shapes;
    int repeatsLeft = kMaxRounds;
  };
  /// Kept between the visits of an inner loop, so that they do not multiply.
  DenseMap<Operation *, Loop> loops;

  DenseMap<Attribute, std::optional<Dims>> variables;
  DenseSet<Attribute> readVariables;
  /// Whether every assignment is known, and goes to a known variable.
  bool trustVariables = false;
  /// Whether a read in this round assumed something that has since changed.
  bool stale = false;
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_SHAPEANALYSIS_H
