//===- ShapeQuery.h - Asking an op for its result shapes --------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_SHAPEQUERY_H
#define TOSA_OPT_DIALECT_TFL_IR_SHAPEQUERY_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

#include <optional>
#include <string>

namespace mlir::tosa_opt::tfl {

/// Sizes or values, of which any may be ShapedType::kDynamic for "unknown".
using Dims = SmallVector<int64_t, 6>;
inline constexpr int64_t kUnknown = ShapedType::kDynamic;

/// The most dimensions and elements that a tensor may have. They keep all
/// arithmetic on sizes far from overflow.
inline constexpr int64_t kMaxRank = 32;
inline constexpr int64_t kMaxElements = int64_t{1} << 40;

/// Whether the known sizes are not negative and within those limits.
bool isWithinLimits(ArrayRef<int64_t> shape);

/// Writes sizes as `[1, ?, 3]`.
std::string formatDims(ArrayRef<int64_t> dims);

/// What a shape rule may ask about an op's operands, and where it answers. The
/// base class knows what the types and constant ops say; shape refinement
/// overrides that with what it has worked out.
class ShapeQuery {
public:
  explicit ShapeQuery(Operation *op) : op(op), results(op->getNumResults()) {}
  virtual ~ShapeQuery() = default;

  /// Runs the op's rule, if it has one and its operands are ranked. Fails if
  /// they contradict each other or the op's result types; see getError.
  LogicalResult run(bool allowLoose = false);
  StringRef getError() const { return error; }
  /// Whether `run` has let a loose result pass, as `allowLoose` asks: one whose
  /// type has other dimensions of size 1, or the rows of a fully-connected
  /// layer in another shape. getResult then gives the rule's shape.
  bool foundLooseResult() const { return isLoose; }
  /// After `run`: what the rule and the result's type say together.
  const std::optional<Dims> &getResult(unsigned index) const {
    return results[index];
  }

  /// The shape of `value`, if its rank is known.
  virtual std::optional<Dims> findShape(Value value) const;
  /// The elements of a small integer tensor, if their number is known.
  virtual std::optional<Dims> findValues(Value value) const;
  /// The one element of a float tensor, if it is known.
  virtual std::optional<double> findFloat(Value value) const;

  // The rest is for rules.

  Dims getShape(Value operand) const { return *findShape(operand); }
  /// The elements of `operand`, if all of them are known.
  std::optional<Dims> getInts(Value operand) const;
  /// The one element of `operand`, or kUnknown.
  int64_t getInt(Value operand) const;
  /// The `count` elements of `operand`, each of which may be unknown.
  Dims getValues(Value operand, int64_t count, StringRef what);
  /// The shape of `operand`, which must have this rank. The result always has.
  Dims getShape(Value operand, int64_t rank, StringRef what);
  /// The axis in [0, rank) that a possibly negative `axis` stands for.
  std::optional<int64_t> getAxis(int64_t axis, int64_t rank);

  /// The size that `a` and `b` both describe.
  int64_t unify(int64_t a, int64_t b, StringRef what);
  Dims unify(ArrayRef<int64_t> a, ArrayRef<int64_t> b, StringRef what);
  /// The shape that `a` and `b` broadcast to.
  Dims broadcast(ArrayRef<int64_t> a, ArrayRef<int64_t> b);
  // Arithmetic that carries unknown sizes along and reports overflow.
  int64_t add(int64_t a, int64_t b);
  int64_t multiply(int64_t a, int64_t b);
  int64_t product(ArrayRef<int64_t> sizes);
  int64_t divideExactly(int64_t a, int64_t b, StringRef what);

  /// Records the first error. A rule may go on after it.
  void fail(const Twine &message);
  /// Returns `condition`, and fails if it is false.
  bool require(bool condition, const Twine &message);
  void setResult(ArrayRef<int64_t> shape, unsigned index = 0);

private:
  Operation *op;
  SmallVector<std::optional<Dims>, 1> results;
  std::string error;
  bool isLoose = false;
};

/// The shape of a ranked type.
std::optional<Dims> getRankedShape(Type type);

/// The shape of a tensor, which is empty if its rank is unknown.
inline Dims getDims(Value value) {
  return getRankedShape(value.getType()).value_or(Dims());
}

/// The most precise shape that fits both, or failure if none does.
FailureOr<std::optional<Dims>> meetShapes(const std::optional<Dims> &a,
                                          const std::optional<Dims> &b);

/// The most elements that findValues follows through a tensor.
inline constexpr int64_t kMaxTrackedValues = 1024;

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_SHAPEQUERY_H
