//===- Expansions.cpp - Arithmetic for what the U55 lacks -----------------===//
//
// Ethos-U55 has no bools, comparisons, selects or bit masks, no shift that
// rounds down, no cast that wraps, and no gather. It has sums, products, minima
// and rounding shifts in i32, which give all those exactly.
//
//===----------------------------------------------------------------------===//

#include "Devices/Ethos/Ethos.h"

#include "Builder/Rescaling.h"
#include "Transforms/ConstantIndices.h"
#include "Transforms/Evaluate.h"
#include "Transforms/Rewriting.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::devices {

using namespace tosa;

static bool fits(Interval bounds, unsigned width = 32) {
  return Interval::getSigned(width).contains(bounds);
}

/// 1 where `x > y`, and 0 elsewhere.
static Value isGreater(TosaBuilder &b, Value x, Value y) {
  if (fits(findBounds(x) - findBounds(y)))
    return b.clamp(b.sub(x, y), 0, 1);
  Value above = b.minimum(x, b.add(b.minimum(y, INT32_MAX - 1), 1));
  return b.sub(above, b.minimum(x, y));
}

/// `floor(x / 2^bits)`, from shifts that round.
static Value shiftDown(TosaBuilder &b, Value x, Operand bits) {
  Operand isShifted = bits.number > 0,
          half = std::floor(std::ldexp(0.5, bits.number));
  if (bits.value) {
    isShifted = b.minimum(bits, 1);
    half = b.shiftLeft(isShifted, b.sub(bits, isShifted));
  }
  auto fromAbove = [&](Value y) {
    return b.shiftRight(b.sub(y, half), bits, /*round=*/true);
  };
  if (findBounds(x).low - (bits.value ? 0x1p30 : half.number) >= INT32_MIN)
    return fromAbove(x);
  Value positive = fromAbove(b.maximum(x, 0));
  Value negative =
      b.shiftRight(b.add(b.minimum(x, 0), half), bits, /*round=*/true);
  return b.add(positive, b.sub(negative, isShifted));
}

/// `x` without its bits below `first`.
static Value clearBelow(TosaBuilder &b, Value x, int first) {
  return b.shiftLeft(shiftDown(b, x, first), first);
}

/// `x & mask` for a mask that is one run of ones, or else null.
static Value keepBits(TosaBuilder &b, Value x, uint32_t mask) {
  unsigned first = 0, count = 0;
  if (!llvm::isShiftedMask_32(mask, first, count))
    return {};
  Value upper = clearBelow(b, x, first);
  if (first + count == 32)
    return upper;
  // The clamp changes nothing, but tells later steps the range.
  return b.clamp(b.sub(upper, clearBelow(b, x, first + count)), 0, mask);
}

/// The i32 with the value that `x` has after it wraps to `width` bits.
static Value wrap(TosaBuilder &b, Value x, unsigned width) {
  if (fits(findBounds(x), width))
    return x;
  if (findBounds(x).high > INT32_MAX - 0x1p16)
    x = keepBits(b, x, llvm::maxUIntN(width));
  int bits = width;
  x = b.sub(x, b.shiftLeft(b.shiftRight(x, bits, /*round=*/true), bits));
  return b.clamp(x, llvm::minIntN(width), llvm::maxIntN(width));
}

/// The value of an op in i32, before it is cast to its own type. A bool is 0 or
/// 1. Null if the NPU has the op, or if there is no way.
static Value expand(Operation *op, TosaBuilder &b) {
  Value result = op->getResult(0);
  Type element = getElementType(result);
  unsigned width = element.getIntOrFloatBitWidth();
  auto get = [&](unsigned i) {
    Value x = op->getOperand(i);
    // Each bool that was expanded is a cast of its number.
    auto cast = x.getDefiningOp<CastOp>();
    if (cast && getElementType(x) == b.i1 &&
        getElementType(cast.getInput()) == b.i32 &&
        Interval::getUnsigned(1).contains(findBounds(cast.getInput())))
      return Value(cast.getInput());
    return b.cast(x, b.i32);
  };
  auto binary = [&](auto function) {
    Value x = get(0);
    return function(x, get(1));
  };
  auto isUnequal = [&](Value x, Value y) {
    if (fits((findBounds(x) - findBounds(y)).abs()))
      return b.minimum(b.abs(b.sub(x, y)), 1);
    Value above = isGreater(b, x, y);
    return b.add(above, isGreater(b, y, x));
  };
  auto getAmount = [&]() -> Operand {
    std::optional<int64_t> bits = getSplatInt(op->getOperand(1));
    return bits && op->getOperand(0).getType() == result.getType()
               ? Operand(*bits)
               : get(1);
  };
  auto reduceFlags = [&](Reduction kind, int64_t axis) {
    return b.cast(b.reduce(kind, b.cast(get(0), b.i8), axis), b.i32);
  };

  return TypeSwitch<Operation *, Value>(op)
      .Case([&](GreaterOp) {
        return binary([&](Value x, Value y) { return isGreater(b, x, y); });
      })
      .Case([&](GreaterEqualOp) {
        return binary(
            [&](Value x, Value y) { return b.sub(1, isGreater(b, y, x)); });
      })
      .Case([&](EqualOp) { return b.sub(1, binary(isUnequal)); })
      .Case([&](LogicalXorOp) { return binary(isUnequal); })
      .Case([&](LogicalAndOp) {
        return binary([&](Value x, Value y) { return b.minimum(x, y); });
      })
      .Case([&](LogicalOrOp) {
        return binary([&](Value x, Value y) { return b.maximum(x, y); });
      })
      .Case([&](LogicalNotOp) { return b.sub(1, get(0)); })
      .Case([&](BitwiseNotOp) { return b.sub(-1, get(0)); })
      .Case([&](ReduceAllOp all) {
        return reduceFlags(Reduction::Min, all.getAxis());
      })
      .Case([&](ReduceAnyOp any) {
        return reduceFlags(Reduction::Max, any.getAxis());
      })
      .Case([&](SelectOp) {
        Value flag = get(0), x = get(1), y = get(2);
        Interval bounds = findBounds(x).join(findBounds(y));
        Value chosen = b.mul(x, flag);
        chosen = b.add(chosen, b.mul(y, b.sub(1, flag)));
        return width < 32 ? b.clamp(chosen, bounds.low, bounds.high) : chosen;
      })
      .Case([&](BitwiseAndOp) {
        std::optional<int64_t> mask = getSplatInt(op->getOperand(1));
        return mask && op->getOperand(0).getType() == result.getType()
                   ? keepBits(b, get(0), *mask)
                   : Value();
      })
      .Case([&](ArithmeticRightShiftOp shift) {
        if (shift.getRound() && width == 32)
          return Value();
        Value x = get(0);
        return shift.getRound() ? b.shiftRight(x, getAmount(), true)
                                : shiftDown(b, x, getAmount());
      })
      .Case([&](LogicalLeftShiftOp) {
        return width == 32 ? Value() : binary([&](Value x, Value y) {
          return b.shiftLeft(x, y);
        });
      })
      .Case([&](LogicalRightShiftOp) {
        Value x =
            width == 32 ? get(0) : keepBits(b, get(0), llvm::maxUIntN(width));
        return findBounds(x).low >= 0 ? shiftDown(b, x, getAmount()) : Value();
      })
      .Case([&](CastOp) {
        Type from = getElementType(op->getOperand(0));
        if (element == b.i1)
          return b.minimum(b.abs(b.clamp(get(0), -1, 1)), 1);
        return from == b.i1 || from == b.i32 ? get(0) : Value();
      })
      .Case<ReduceMaxOp, ReduceMinOp>([&](auto) {
        Value x = op->getOperand(0);
        if (width != 32 || !fits(findBounds(x), 16))
          return Value();
        return b.cast(
            cloneWith(b, op, b.cast(x, b.i16), getShape(result), b.i16), b.i32);
      })
      .Case<ConcatOp, IdentityOp, ReshapeOp, SliceOp, TileOp, TransposeOp>(
          [&](auto) {
            if (element != b.i1)
              return Value();
            unsigned count = isa<ConcatOp>(op) ? op->getNumOperands() : 1;
            return cloneWith(b, op, llvm::map_to_vector(llvm::seq(count), get),
                             getShape(result), b.i32);
          })
      .Default(Value());
}

/// The NPU reverses only the height and width of narrow tensors.
static Value spellReverse(ReverseOp op, TosaBuilder &b) {
  ArrayRef<int64_t> shape = getShape(op);
  int64_t axis = op.getAxis(), size = shape[axis];
  if (getElementType(op) == b.i32)
    return b.take(
        op.getInput1(), axis,
        b.ints(b.i32, size, llvm::to_vector(llvm::reverse(llvm::seq(size)))));
  Value view =
      b.reshape(op.getInput1(), {1, getProduct(shape.take_front(axis)), size,
                                 getProduct(shape.drop_front(axis + 1))});
  return b.reshape(b.reverse(view, 2), shape);
}

void expandForU55(Operation *root) {
  auto isInteger = [](Operation *op) {
    return hasStaticShapes(op) && !isFloat(op->getResult(0)) &&
           !isFloat(op->getOperand(0)) &&
           !getElementType(op->getOperand(0)).isInteger(48);
  };
  rewriteEachOp(root, [&](Operation *op, TosaBuilder &b) -> Value {
    if (!isInteger(op))
      return {};
    if (auto reverse = dyn_cast<ReverseOp>(op))
      return spellReverse(reverse, b);
    Value number = expand(op, b);
    if (!number)
      return {};
    Type element = getElementType(op->getResult(0));
    // The clamp tells the ops that use a bool that its number is 0 or 1.
    if (element == b.i1 &&
        !Interval::getUnsigned(1).contains(findBounds(number)))
      number = b.clamp(number, 0, 1);
    if (element == b.i8 || element == b.i16)
      number = wrap(b, number, element.getIntOrFloatBitWidth());
    return b.cast(number, element);
  });

  constexpr size_t kMaxSlices = 4096;
  rewriteEachOp(
      root,
      [&](Operation *op, TosaBuilder &b) -> Value {
        if (!isInteger(op))
          return {};
        if (auto gather = dyn_cast<GatherOp>(op))
          return gatherBySlices(gather, b, kMaxSlices);
        auto scatter = dyn_cast<ScatterOp>(op);
        return scatter ? scatterBySlices(scatter, b, kMaxSlices) : Value();
      },
      Order::Backward);
}

} // namespace mlir::tosa_opt::devices
