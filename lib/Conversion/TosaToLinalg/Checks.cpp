//===- Checks.cpp - What runtime-checks asserts of any op -----------------===//

#include "Conversion/TosaToLinalg/Checks.h"

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Support/Boundary.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt {

using arith::CmpIPredicate;

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

/// Asserts a relation between two sizes, unless both are static.
static void requireSizes(LinalgBuilder &b, OpFoldResult lhs, OpFoldResult rhs,
                         const Twine &message,
                         function_ref<Value(Value, Value)> holds) {
  if (isa<Attribute>(lhs) && isa<Attribute>(rhs))
    return;
  Value first = b.index(lhs);
  cf::AssertOp::create(b, holds(first, b.index(rhs)), message.str());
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

static void checkReshape(LinalgBuilder &b, Value input, Value shape) {
  Value count = b.index(1);
  for (OpFoldResult size : b.sizes(input))
    count = b.multiply(count, b.index(size));
  SmallVector<int64_t> sizes = getShapeValues(shape);
  int64_t known = 1;
  for (int64_t size : sizes)
    known *= std::max<int64_t>(size, 1);
  bool isInferred = llvm::is_contained(sizes, -1);
  requireSizes(b, getAsOpFoldResult(count), b.getIndexAttr(known),
               "the new shape cannot hold the input's elements",
               [&](Value x, Value y) {
                 Value rest = isInferred ? b.make<arith::RemUIOp>(x, y)
                                         : b.subtract(x, y);
                 return b.compare(CmpIPredicate::eq, rest, b.index(0));
               });
}

static void checkSlice(LinalgBuilder &b, ValueRange operands) {
  for (auto [extent, start, size] :
       llvm::zip(b.sizes(operands[0]), getShapeValues(operands[1]),
                 getShapeValues(operands[2])))
    requireSizes(b, extent,
                 b.getIndexAttr(llvm::SaturatingAdd<uint64_t>(
                     start, std::max<int64_t>(size, 0))),
                 "the slice leaves the input", [&](Value x, Value y) {
                   return b.compare(CmpIPredicate::uge, x, y);
                 });
}

static void checkSizes(LinalgBuilder &b, Operation *op, ValueRange x) {
  auto equal = [&](Value lhs, int64_t i, Value rhs, int64_t j) {
    OpFoldResult first = b.size(lhs, i);
    requireEqual(b, first, b.size(rhs, j));
  };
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
      })
      .Case([&](tosa::ReshapeOp) { checkReshape(b, x[0], x[1]); })
      .Case([&](tosa::SliceOp) { checkSlice(b, x); })
      .Case([&](tosa::MulOp) { checkBroadcast(b, x[0], x[1]); })
      .Case<tosa::NegateOp, tosa::RescaleOp, tosa::TableOp>([](auto) {})
      .Default([&](Operation *) {
        if (op->hasTrait<OpTrait::tosa::TosaElementwiseOperator>())
          for (size_t i = 1; i < x.size(); ++i)
            for (Value earlier : x.take_front(i))
              checkBroadcast(b, earlier, x[i]);
      });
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
  if (llvm::any_of(operands.getTypes(), [](Type type) {
        auto tensor = dyn_cast<RankedTensorType>(type);
        return tensor && !tensor.hasStaticShape();
      }))
    checkSizes(b, op, operands);
  if (op->hasAttr(boundary::kInt64) &&
      isa<tosa::AbsOp, tosa::AddOp, tosa::CastOp, tosa::IntDivOp, tosa::MulOp,
          tosa::ReduceSumOp, tosa::SubOp>(op))
    checkInt64(b, op, operands);
}

} // namespace mlir::tosa_opt
