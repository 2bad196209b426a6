//===- StoredWeights.cpp - Constants that stay narrow ---------------------===//

#include "Conversion/TFLToTosa/Core/StoredWeights.h"

#include "Support/WeightCasts.h"

namespace mlir::tosa_opt {

Value widenLate(TosaBuilder &b, Value x) {
  return b.create<tosa::CastOp>(getShape(x), b.f32, x);
}

Value keepNarrow(TosaBuilder &b, Value x) {
  ElementsAttr floats = getTosaConstant(x);
  if (!floats || floats.isSplat())
    return x;
  if (ElementsAttr halves = narrowToHalves(floats))
    return widenLate(b, b.constant(halves));
  ConstantBytes numbers = *ConstantBytes::get(floats);
  auto isByte = [&](int64_t i) {
    double number = numbers.getFloat(i);
    return number >= INT8_MIN && number <= INT8_MAX &&
           number == std::floor(number);
  };
  if (!llvm::all_of(llvm::seq(numbers.size()), isByte))
    return x;
  return widenLate(b, b.constant(makeIntConstant(
                          numbers.getType().clone(b.i8), [&](int64_t i) {
                            return static_cast<int64_t>(numbers.getFloat(i));
                          })));
}

StoredWeights::StoredWeights(TosaBuilder &b, Value x, unsigned bits,
                             int32_t offset)
    : offset(offset), b(b), shape(getShape(x)), bits(bits),
      bytes(bits < 8 ? b.constant(packBits(getTosaConstant(x), bits, offset))
                     : x) {}

/// Moves each field to the top of a copy of its byte, and then down with its
/// sign. The fields of a byte are along a new last axis.
Value StoredWeights::unpack(Value packed) const {
  Shape column(getShape(packed)), amounts;
  column.push_back(1);
  for (int64_t above = 8 - bits; above >= 0; above -= bits)
    amounts.push_back(above);
  Value raised = b.shiftLeft(b.reshape(packed, column),
                             b.ints(b.i8, amounts.size(), amounts));
  return b.shiftRight(raised, static_cast<int>(8 - bits));
}

Value StoredWeights::unpack() const {
  if (bits >= 8)
    return bytes;
  Value fields = b.reshape(unpack(bytes), kDynamic);
  return b.reshape(b.sliceAxis(fields, 0, 0, getProduct(shape)), shape);
}

Value StoredWeights::unpackRows(Value indices) const {
  Shape result(getShape(indices));
  result.append(shape.begin() + 1, shape.end());
  if (bits >= 8 || getProduct(ArrayRef(shape).drop_front()) * bits % 8 != 0)
    return b.take(unpack(), 0, indices);
  Value rows = b.take(b.reshape(bytes, {shape.front(), kDynamic}), 0, indices);
  return b.reshape(unpack(rows), result);
}

} // namespace mlir::tosa_opt
