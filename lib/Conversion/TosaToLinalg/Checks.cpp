//===- Checks.cpp - What runtime-checks asserts of any op -----------------===//

#include "Conversion/TosaToLinalg/Checks.h"

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Support/Boundary.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt {

using arith::CmpIPredicate;

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

/// Asserts a relation between two sizes.
static void requireSizes(LinalgBuilder &b, OpFoldResult lhs, OpFoldResult rhs,
                         const Twine &message,
                         function_ref<Value(Value, Value)> holds) {
  Value first = b.index(lhs);
  b.require(holds(first, b.index(rhs)), message);
}

static void requireEqual(LinalgBuilder &b, OpFoldResult lhs, OpFoldResult rhs) {
  requireSizes(
      b, lhs, rhs, "two sizes that must be equal are not",
      [&](Value x, Value y) { return b.compare(CmpIPredicate::eq, x, y); });
}

static void checkBroadcast(LinalgBuilder &b, Value lhs, Value rhs) {
  auto broadcasts = [&](Value x, Value y) {
    Value isEqual = b.compare(CmpIPredicate::eq, x, y);
    Value smaller = b.make<arith::MinUIOp>(x, y);
    Value isRepeated = b.compare(CmpIPredicate::eq, smaller, b.index(1));
    return b.make<arith::OrIOp>(isEqual, isRepeated);
  };
  Sizes own = b.sizes(lhs);
  for (auto [first, second] : llvm::zip(own, b.sizes(rhs)))
    if (!isOneInteger(first) && !isOneInteger(second))
      requireSizes(b, first, second, "two sizes do not broadcast", broadcasts);
}

/// Asserts a bound on the sizes in `shape`, unless it is a constant. Gives
/// them.
static Sizes checkComputed(LinalgBuilder &b, Value shape, int64_t least) {
  Sizes sizes = b.sizesIn(shape);
  if (!shape.getDefiningOp<tosa::ConstShapeOp>())
    for (OpFoldResult size : sizes)
      if (!isConstantIntValue(size, -1))
        requireSizes(b, size, b.getIndexAttr(least),
                     "a computed size is too small", [&](Value x, Value y) {
                       return b.compare(CmpIPredicate::sge, x, y);
                     });
  return sizes;
}

static void checkReshape(LinalgBuilder &b, Value input, Value shape) {
  Value count = b.index(1), known = count;
  for (OpFoldResult size : b.sizes(input))
    count = b.multiply(count, b.index(size));
  bool isInferred = false;
  for (OpFoldResult size : checkComputed(b, shape, 1)) {
    if (isConstantIntValue(size, -1))
      isInferred = true;
    else
      known = b.multiply(known, b.index(size));
  }
  Value rest = isInferred ? b.make<arith::RemUIOp>(count, known)
                          : b.subtract(count, known);
  b.require(b.compare(CmpIPredicate::eq, rest, b.index(0)),
            "the new shape cannot hold the input's elements");
}

static void checkSlice(LinalgBuilder &b, ValueRange operands) {
  Sizes extents = b.sizes(operands[0]),
        starts = checkComputed(b, operands[1], 0);
  for (auto [extent, start, size] :
       llvm::zip(extents, starts, checkComputed(b, operands[2], 1))) {
    Value end = b.index(start);
    if (!isConstantIntValue(size, -1))
      end = b.add(end, b.index(size));
    requireSizes(
        b, extent, end, "the slice leaves the input",
        [&](Value x, Value y) { return b.compare(CmpIPredicate::uge, x, y); });
  }
}

/// Tells `equal` of each two dimensions of the operands `x` that must be so.
static void
findEqualSizes(Operation *op, ValueRange x,
               function_ref<void(Value, int64_t, Value, int64_t)> equal) {
  TypeSwitch<Operation *>(op)
      .Case([&](tosa::MatMulOp) {
        equal(x[0], 0, x[1], 0);
        equal(x[0], 2, x[1], 1);
      })
      .Case<tosa::Conv2DOp, tosa::TransposeConv2DOp>(
          [&](auto) { equal(x[0], 3, x[1], 3); })
      .Case([&](tosa::Conv3DOp) { equal(x[0], 4, x[1], 4); })
      .Case([&](tosa::DepthwiseConv2DOp) { equal(x[0], 3, x[1], 2); })
      .Case([&](tosa::GatherOp) { equal(x[0], 0, x[1], 0); })
      .Case([&](tosa::ScatterOp) {
        equal(x[0], 0, x[1], 0);
        equal(x[2], 0, x[1], 0);
        equal(x[2], 1, x[1], 1);
        equal(x[2], 2, x[0], 2);
      })
      .Case([&](tosa::ConcatOp concat) {
        for (Value other : x.drop_front())
          for (int64_t i : llvm::seq(typeOf(other).getRank()))
            if (i != concat.getAxis())
              equal(x[0], i, other, i);
      });
}

/// The operands that broadcast.
static ValueRange getBroadcasting(Operation *op, ValueRange x) {
  if (isa<tosa::MulOp>(op))
    return x.take_front(2);
  bool isElementwise = op->hasTrait<OpTrait::tosa::TosaElementwiseOperator>() &&
                       !isa<tosa::NegateOp, tosa::RescaleOp, tosa::TableOp>(op);
  return x.take_front(isElementwise ? x.size() : 0);
}

std::string explainUnequalSizes(Operation *op, ValueRange operands) {
  std::string problem;
  auto compare = [&](Value lhs, int64_t i, Value rhs, int64_t j) {
    int64_t first = typeOf(lhs).getDimSize(i),
            second = typeOf(rhs).getDimSize(j);
    if (failed(verifyCompatibleDims({first, second})))
      problem = llvm::formatv("two sizes that must be equal are {0} and {1}",
                              first, second);
  };
  findEqualSizes(op, operands, compare);
  bool isDepthwise = isa<tosa::DepthwiseConv2DOp>(op);
  if (isDepthwise ||
      isa<tosa::Conv2DOp, tosa::Conv3DOp, tosa::TransposeConv2DOp>(op)) {
    ArrayRef<int64_t> weights = typeOf(operands[1]).getShape(),
                      bias = typeOf(operands[2]).getShape();
    ArrayRef<int64_t> channels =
        isDepthwise ? weights.take_back(2) : weights.take_front();
    if (ShapedType::isStaticShape(channels) && bias.front() > 1 &&
        bias.front() != ShapedType::getNumElements(channels))
      problem = "its bias has neither one element nor one for each channel";
  }
  return problem;
}

static void checkSizes(LinalgBuilder &b, Operation *op, ValueRange x) {
  findEqualSizes(op, x, [&](Value lhs, int64_t i, Value rhs, int64_t j) {
    OpFoldResult first = b.size(lhs, i);
    requireEqual(b, first, b.size(rhs, j));
  });
  ValueRange broadcasting = getBroadcasting(op, x);
  for (size_t i = 1; i < broadcasting.size(); ++i)
    for (Value earlier : broadcasting.take_front(i))
      checkBroadcast(b, earlier, broadcasting[i]);
  TypeSwitch<Operation *>(op)
      .Case([&](tosa::ReshapeOp) { checkReshape(b, x[0], x[1]); })
      .Case([&](tosa::SliceOp) { checkSlice(b, x); })
      .Case([&](tosa::TileOp) { checkComputed(b, x[1], 1); });
}

void checkResult(LinalgBuilder &b, Value result, Type declared) {
  if (auto type = dyn_cast<RankedTensorType>(declared))
    for (auto [i, size] : llvm::enumerate(type.getShape()))
      if (ShapedType::isStatic(size) && typeOf(result).isDynamicDim(i))
        requireEqual(b, b.size(result, i), b.getIndexAttr(size));
}

//===----------------------------------------------------------------------===//
// int64
//===----------------------------------------------------------------------===//

static void checkInt64(LinalgBuilder &b, Operation *op, ValueRange operands) {
  constexpr StringLiteral kMessage = "an int64 result does not fit in 32 bits";
  Type i64 = b.getI64Type();
  auto fits = [&](Value exact) {
    Value held = b.convert(b.convert(exact, b.getI32Type()), i64);
    return b.compare(CmpIPredicate::eq, exact, held);
  };
  if (holdsFloats(operands[0])) {
    return b.require(operands[0], kMessage, [&](ValueRange x) {
      Value size = math::AbsFOp::create(b, b.convert(x[0], b.getF32Type()));
      return b.compare(arith::CmpFPredicate::OLT, size,
                       b.real(size.getType(), 0x1p31));
    });
  }
  if (auto sum = dyn_cast<tosa::ReduceSumOp>(op)) {
    Value sums = reduceAxis(b, b.convertAll(operands[0], i64), sum.getAxis(),
                            b.number(i64, 0),
                            [&](Value x, Value y) { return b.add(x, y); });
    return b.require(sums, kMessage, [&](ValueRange x) { return fits(x[0]); });
  }
  b.require(operands.take_front(2), kMessage, [&](ValueRange stored) {
    Value x = b.convert(stored.front(), i64), y = b.convert(stored.back(), i64);
    Value negated = b.subtract(b.number(i64, 0), x);
    if (isa<tosa::IntDivOp>(op))
      return fits(b.select(b.compare(CmpIPredicate::eq, y, b.number(i64, -1)),
                           negated, x));
    return fits(isa<tosa::AddOp>(op)   ? b.add(x, y)
                : isa<tosa::SubOp>(op) ? b.subtract(x, y)
                : isa<tosa::MulOp>(op) ? b.multiply(x, y)
                                       : negated);
  });
}

void checkOperands(LinalgBuilder &b, Operation *op, ValueRange operands) {
  // The verifier has checked the rest, but not sizes that only `operands` know.
  if (llvm::any_of(op->getOperands(), [](Value operand) {
        auto tensor = dyn_cast<TensorType>(operand.getType());
        return tensor ? !tensor.hasStaticShape()
                      : !operand.getDefiningOp<tosa::ConstShapeOp>();
      }))
    checkSizes(b, op, operands);
  if (op->hasAttr(boundary::kInt64) &&
      isa<tosa::AbsOp, tosa::AddOp, tosa::CastOp, tosa::IntDivOp, tosa::MulOp,
          tosa::ReduceSumOp, tosa::SubOp>(op))
    checkInt64(b, op, operands);
}

} // namespace mlir::tosa_opt
