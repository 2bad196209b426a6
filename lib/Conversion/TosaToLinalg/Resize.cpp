//===- Resize.cpp - Nearest and bilinear resize ---------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

namespace mlir::tosa_opt {
namespace {

/// Output `i` samples the input at `(i * denominator + offset) / numerator`.
struct Axis {
  int64_t numerator, denominator, offset, border;
  /// Whether that dividend is known to pass 32 bits, which an index may not.
  bool isLong = false;
};

/// The inputs on either side of a sample, and how far it lies past the first,
/// in units of `1 / numerator`.
struct Neighbours {
  Value positions[2];
  Value remainder;
};

} // namespace

static Neighbours findNeighbours(LinalgBuilder &b, const Axis &axis,
                                 Value output, OpFoldResult extent) {
  // Starting whole pixels early keeps the dividend from being negative, so the
  // quotient is rounded down.
  int64_t early = llvm::divideCeilSigned(std::max<int64_t>(-axis.offset, 0),
                                         axis.numerator);
  Type index = b.getIndexType();
  auto number = [&](int64_t value) {
    return axis.isLong ? b.number(b.getI64Type(), value) : b.index(value);
  };
  Value unit = number(axis.numerator);
  Value sample =
      b.multiply(b.convert(output, unit.getType()), number(axis.denominator));
  sample = b.add(sample, number(axis.offset + early * axis.numerator));
  Value quotient = b.convert(b.make<arith::DivUIOp>(sample, unit), index);
  Value first = b.index(0), last = b.subtract(b.index(extent), b.index(1));
  auto position = [&](int64_t side) {
    return b.clamp(b.add(quotient, b.index(side - early)), first, last);
  };
  return {{position(0), position(1)},
          b.convert(b.make<arith::RemUIOp>(sample, unit), index)};
}

static Value pickNearest(LinalgBuilder &b, const Axis &axis,
                         const Neighbours &near) {
  Value isPastHalf = b.compare(arith::CmpIPredicate::uge, near.remainder,
                               b.index((axis.numerator + 1) / 2));
  return b.select(isPastHalf, near.positions[1], near.positions[0]);
}

/// The weights of two neighbours. They add up to 1 in floats, and to the
/// numerator in integers.
static std::array<Value, 2> getWeights(LinalgBuilder &b, const Axis &axis,
                                       const Neighbours &near, Type type) {
  Value second = b.convert(near.remainder, type);
  Value total = b.number(type, axis.numerator);
  if (isa<FloatType>(type)) {
    second = b.make<arith::DivFOp>(second, total);
    total = b.number(type, 1);
  }
  return {b.subtract(total, second), second};
}

static Value lowerResize(LinalgBuilder &b, tosa::ResizeOp op,
                         tosa::ResizeOp::Adaptor adaptor) {
  Value input = adaptor.getInput();
  auto read = [&](Value shape) {
    return getConstantIntValues(b.sizesIn(shape))
        .value_or(SmallVector<int64_t>());
  };
  SmallVector<int64_t> scale = read(adaptor.getScale());
  SmallVector<int64_t> offset = read(adaptor.getOffset());
  SmallVector<int64_t> border = read(adaptor.getBorder());
  if (scale.empty() || offset.empty() || border.empty())
    return b.refuse(
        op, "its scale, offset and border must follow from static shapes");
  if (llvm::any_of(scale, [](int64_t n) { return n <= 0; }))
    return b.refuse(op, "the scale must be positive");
  Type result = getStorageType(op.getType());
  if (holdsFloats(input) != isa<FloatType>(result))
    return b.refuse(op, "its types mix integers and floats");

  Axis axes[2] = {{scale[0], scale[1], offset[0], border[0]},
                  {scale[2], scale[3], offset[1], border[1]}};
  Sizes extents = b.sizes(input), sizes = extents;
  auto declared = cast<ShapedType>(op.getType());
  for (auto [i, axis] : llvm::enumerate(axes)) {
    AffineExpr span = (b.getAffineSymbolExpr(0) - 1) * axis.numerator -
                      axis.offset + axis.border;
    // MLIR lets one pixel be resized to any declared size.
    sizes[i + 1] =
        declared.hasRank() && !declared.isDynamicDim(i + 1)
            ? b.getIndexAttr(declared.getDimSize(i + 1))
            : b.evaluate(span.floorDiv(axis.denominator) + 1, extents[i + 1]);
    axis.isLong = getConstantIntValue(sizes[i + 1]).value_or(0) >
                  std::numeric_limits<int32_t>::max() / axis.denominator;
  }

  bool fromUnsigned = isUnsigned(op.getInput().getType());
  Type type = holdsFloats(input) && result.getIntOrFloatBitWidth() < 32
                  ? b.getF32Type()
                  : result;
  return b.generate(sizes, result, [&](ValueRange at) {
    Neighbours y = findNeighbours(b, axes[0], at[1], extents[1]);
    Neighbours x = findNeighbours(b, axes[1], at[2], extents[2]);
    auto read = [&](Value row, Value column, Type as) {
      return b.convert(b.extract(input, {at[0], row, column, at[3]}), as,
                       fromUnsigned);
    };
    if (op.getMode() == tosa::ResizeMode::NEAREST_NEIGHBOR) {
      Value row = pickNearest(b, axes[0], y);
      return read(row, pickNearest(b, axes[1], x), result);
    }
    std::array<Value, 2> rowWeights = getWeights(b, axes[0], y, type);
    std::array<Value, 2> columnWeights = getWeights(b, axes[1], x, type);
    Value sum;
    for (int i : {0, 1}) {
      for (int j : {0, 1}) {
        Value term = read(y.positions[i], x.positions[j], type);
        term = b.multiply(b.multiply(term, rowWeights[i]), columnWeights[j]);
        sum = sum ? b.add(sum, term) : term;
      }
    }
    return b.convert(sum, result);
  });
}

void populateResizeLowerings(Lowerings &lowerings) {
  lowerings.add(lowerResize);
}

} // namespace mlir::tosa_opt
