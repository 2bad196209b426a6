//===- Scaling.cpp - Rescale and table ------------------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

namespace mlir::tosa_opt {

Value applyScale(LinalgBuilder &b, Value value, Value multiplier, Value shift,
                 bool doubleRound) {
  return tosa::ApplyScaleOp::create(b, b.getI32Type(), value, multiplier, shift,
                                    doubleRound
                                        ? tosa::RoundingMode::DOUBLE_ROUND
                                        : tosa::RoundingMode::SINGLE_ROUND);
}

/// `saturate(apply_scale(x - input_zp) + output_zp)`. The op's flags, not its
/// types, say which side is unsigned.
static Value lowerRescale(LinalgBuilder &b, tosa::RescaleOp op,
                          tosa::RescaleOp::Adaptor adaptor) {
  Value input = adaptor.getInput();
  if (op.getPerChannel() && typeOf(input).getRank() == 0)
    return b.refuse(op, "a scalar has no channels");
  unsigned inputWidth =
      getNumberType(op.getInput().getType()).getIntOrFloatBitWidth();
  unsigned outputWidth = getNumberType(op.getType()).getIntOrFloatBitWidth();
  bool fromUnsigned = op.getInputUnsigned(),
       toUnsigned = op.getOutputUnsigned();
  auto getWorkingType = [&](unsigned width, bool isUnsigned) {
    return b.getIntegerType(width + isUnsigned > 32 ? 64 : 32);
  };
  Type before = getWorkingType(inputWidth, fromUnsigned);
  Type after = getWorkingType(outputWidth, toUnsigned);
  auto extend = [&](Value value, unsigned width, Type type, bool isUnsigned) {
    if (isUnsigned)
      value = b.convert(value, b.getIntegerType(width));
    return b.convert(value, type, isUnsigned);
  };
  Value inputZp =
      extend(b.scalar(adaptor.getInputZp()), inputWidth, before, fromUnsigned);
  Value outputZp =
      extend(b.scalar(adaptor.getOutputZp()), outputWidth, after, toUnsigned);

  SmallVector<Value> tensors{input},
      scale{adaptor.getMultiplier(), adaptor.getShift()};
  if (op.getPerChannel())
    llvm::append_range(tensors, scale);
  else
    for (Value &part : scale)
      part = b.scalar(part);
  // INEXACT_ROUND allows any result between those of the other two modes.
  bool doubleRound = op.getScale32() &&
                     op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND;
  Type result = getStorageType(op.getType());
  return b.elementwise(tensors, result, [&](ValueRange x) {
    ValueRange own = op.getPerChannel() ? x.drop_front() : ValueRange(scale);
    Value value =
        b.subtract(extend(x[0], inputWidth, before, fromUnsigned), inputZp);
    value = applyScale(b, value, b.convert(own[0], b.getI32Type()), own[1],
                       doubleRound);
    value = b.add(b.convert(value, after), outputZp);
    return b.convert(b.saturate(value, outputWidth, toUnsigned), result);
  });
}

/// An i8 picks one of 256 entries. The upper 9 bits of an i16 pick two of 513,
/// and its lower 7 interpolate between them, which scales the result by 128.
static Value lowerTable(LinalgBuilder &b, tosa::TableOp op,
                        tosa::TableOp::Adaptor adaptor) {
  constexpr int64_t kFractionBits = 7;
  Value table = adaptor.getTable();
  Type number = getNumberType(op.getInput1().getType());
  Type result = getStorageType(op.getType()), i32 = b.getI32Type();
  bool interpolates = number.isSignlessInteger(16);
  if ((!interpolates && !number.isSignlessInteger(8)) ||
      getElementTypeOrSelf(table) != number ||
      result != (interpolates ? i32 : number))
    return b.refuse(op, "it must map i8 to i8 by a table of i8, or i16 to i32 "
                        "by a table of i16");
  int64_t needed = interpolates ? 513 : 256,
          length = typeOf(table).getDimSize(0);
  if (ShapedType::isStatic(length) && length < needed)
    return b.refuse(op, "the table has " + Twine(length) +
                            " entries, and needs " + Twine(needed));

  OpFoldResult extent = b.size(table, 0);
  auto lookUp = [&](Value position) {
    position = b.convert(position, b.getIndexType());
    return b.extract(table, isa<Value>(extent) ? b.confine(position, extent)
                                               : position);
  };
  return b.elementwise(adaptor.getInput1(), result, [&](ValueRange x) {
    Value value = b.convert(x[0], i32);
    value = b.add(value, b.number(i32, interpolates ? 32768 : 128));
    if (!interpolates)
      return lookUp(value);
    Value bits = b.number(i32, kFractionBits);
    Value position = b.make<arith::ShRUIOp>(value, bits);
    Value fraction =
        b.make<arith::AndIOp>(value, b.number(i32, (1 << kFractionBits) - 1));
    Value base = b.convert(lookUp(position), i32);
    Value next = b.convert(lookUp(b.add(position, b.number(i32, 1))), i32);
    Value rise = b.multiply(b.subtract(next, base), fraction);
    return b.add(b.make<arith::ShLIOp>(base, bits), rise);
  });
}

void populateScalingLowerings(Lowerings &lowerings) {
  lowerings.add(lowerRescale);
  lowerings.add(lowerTable);
}

} // namespace mlir::tosa_opt
