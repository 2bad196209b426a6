//===- Quantized.cpp - Rescales and table look-ups ------------------------===//

#include "Builder/Tensors.h"

#include "Builder/Rescaling.h"
#include "Support/Constants.h"
#include "Support/WeightCasts.h"

namespace mlir::tosa_opt {

static constexpr Multiplier kOne = {1 << 30, 1};

Value TosaBuilder::createRescale(Value x, Type element,
                                 ArrayRef<Multiplier> multipliers,
                                 int32_t inputZeroPoint,
                                 int32_t outputZeroPoint, bool roundTwice) {
  // Only i8 may have a zero point, and no multiplier may be negative.
  if (inputZeroPoint != 0 && getElementType(x) != i8)
    return createRescale(center(x, inputZeroPoint), element, multipliers, 0,
                         outputZeroPoint, roundTwice);
  if (outputZeroPoint != 0 && element != i8) {
    x = createRescale(x, i32, multipliers, inputZeroPoint, 0, roundTwice);
    return saturate(add(x, outputZeroPoint), element);
  }
  if (multipliers.size() == 1 && multipliers[0].value < 0) {
    Multiplier positive = {-std::max(multipliers[0].value, -INT32_MAX),
                           multipliers[0].exponent};
    return createRescale(negate(center(x, inputZeroPoint)), element, positive,
                         0, outputZeroPoint, roundTwice);
  }

  if (llvm::all_of(multipliers, [&](Multiplier m) {
        return m.value == multipliers[0].value &&
               m.exponent == multipliers[0].exponent;
      }))
    multipliers = multipliers.take_front();
  bool scale32 = getElementType(x) != i48;
  SmallVector<int64_t> values, shifts;
  for (Multiplier m : multipliers) {
    int shift = (scale32 ? 31 : 15) - m.exponent;
    int32_t value = scale32 ? m.value : m.getShortValue();
    // Beyond TOSA's shifts, any result is zero or saturates.
    values.push_back(shift > 62 ? 0 : value);
    // A large shift leaves room for any input that is multiplied by zero.
    shifts.push_back(value == 0 ? 62 : std::clamp(shift, 2, 62));
  }
  // Up to a shift of 31 there is only one rounding anyway.
  roundTwice &= scale32 && *llvm::max_element(shifts) > 31;

  int64_t count = multipliers.size();
  // With 32-bit multipliers, an input must fit in `shift` bits.
  if (int64_t least = *llvm::min_element(shifts);
      scale32 && least < 32 &&
      !Interval::getSigned(least).contains(findBounds(x) -
                                           Interval::exactly(inputZeroPoint))) {
    x = center(x, std::exchange(inputZeroPoint, 0));
    if (element == i32 && count == 1)
      return highMul(shiftLeft(x, 31 - least), values.front());
    // The result for anything larger saturates.
    auto limits = llvm::map_to_vector(shifts, [](int64_t shift) {
      return llvm::maxIntN(std::min<int64_t>(shift, 32));
    });
    x = minimum(x, ints(i32, count, limits));
    for (int64_t &limit : limits)
      limit = -limit;
    x = maximum(x, ints(i32, count, limits));
  }
  Value multiplier = ints(scale32 ? i32 : i16, count, values);
  Value shift = ints(i8, count, shifts);
  Value inputZero = scalar(getElementType(x), inputZeroPoint);
  Value outputZero = scalar(element, outputZeroPoint);
  return create<tosa::RescaleOp>(getShape(x), element, x, multiplier, shift,
                                 inputZero, outputZero, scale32,
                                 roundTwice ? tosa::RoundingMode::DOUBLE_ROUND
                                            : tosa::RoundingMode::SINGLE_ROUND,
                                 /*per_channel=*/count > 1,
                                 /*input_unsigned=*/false,
                                 /*output_unsigned=*/false);
}

Value TosaBuilder::rescale(Value x, Type element,
                           ArrayRef<Multiplier> multipliers,
                           int32_t inputZeroPoint, int32_t outputZeroPoint) {
  return createRescale(x, element, multipliers, inputZeroPoint, outputZeroPoint,
                       doubleRound);
}

Value TosaBuilder::rescaleOnce(Value x, Type element,
                               ArrayRef<Multiplier> multipliers,
                               int32_t outputZeroPoint) {
  return createRescale(x, element, multipliers, 0, outputZeroPoint,
                       /*roundTwice=*/false);
}

Value TosaBuilder::center(Value x, int32_t zeroPoint) {
  Type element = getElementType(x);
  if (element == i48)
    return sub(rescale(x, i32, kOne), zeroPoint);
  if (zeroPoint == 0)
    return cast(x, i32);
  if (ElementsAttr elements = getTosaConstant(x)) {
    ConstantBytes bytes = *ConstantBytes::get(elements);
    return constant(makeIntConstant(bytes.getType().clone(i32), [&](int64_t i) {
      return bytes.getInt(i) - zeroPoint;
    }));
  }
  return element == i8 ? rescale(x, i32, kOne, zeroPoint)
                       : sub(cast(x, i32), zeroPoint);
}

Value TosaBuilder::saturate(Value x, Type element) {
  unsigned width = element.getIntOrFloatBitWidth();
  return cast(clamp(x, llvm::minIntN(width), llvm::maxIntN(width)), element);
}

Value TosaBuilder::rebase(Value x, bool fromUnsigned) {
  Type element = getElementType(x);
  if (!require(element == i8 || element == i16,
               "TOSA has unsigned values of 8 and 16 bits only"))
    return x;
  // Half of the range, which has the bits of the least signed value.
  int64_t half = llvm::minIntN(element.getIntOrFloatBitWidth());
  if (ElementsAttr elements = getTosaConstant(x))
    return constant(flipSignBits(elements));

  int64_t inputZeroPoint = fromUnsigned ? half : 0;
  int64_t outputZeroPoint = fromUnsigned ? 0 : half;
  auto producer = x.getDefiningOp<tosa::RescaleOp>();
  if (std::optional<Rescaling> other = Rescaling::get(producer);
      other && producer.getInput().getType() == x.getType() &&
      other->outputUnsigned == fromUnsigned &&
      (other->inputUnsigned != 0) != fromUnsigned && other->getFactor() == 1 &&
      other->inputZeroPoint == outputZeroPoint &&
      other->outputZeroPoint == inputZeroPoint)
    return producer.getInput();

  Rescaling move = Rescaling::get(kOne, element, /*roundsTwice=*/false,
                                  inputZeroPoint, outputZeroPoint);
  move.inputUnsigned = fromUnsigned ? element.getIntOrFloatBitWidth() : 0;
  move.outputUnsigned = !fromUnsigned;
  return move.build(*this, x);
}

Value TosaBuilder::toSigned(Value x) {
  return rebase(x, /*fromUnsigned=*/true);
}

Value TosaBuilder::toUnsigned(Value x) {
  return rebase(x, /*fromUnsigned=*/false);
}

Value TosaBuilder::lookUp(Value x, const Table8 &table) {
  Value entries = ints(i8, table.size(), llvm::to_vector_of<int64_t>(table));
  return create<tosa::TableOp>(getShape(x), i8, x, entries);
}

Value TosaBuilder::lookUp(Value x, const WideTable &table) {
  // One table for each byte. The low three hold their byte less 128, and the
  // sum starts with what they lack.
  Operand sum = 0x808080;
  for (int shift : {0, 8, 16, 24}) {
    Table8 bytes;
    for (auto [byte, entry] : llvm::zip_equal(bytes, table))
      byte = shift == 24 ? entry >> 24 : (entry >> shift & 0xFF) - 128;
    sum = add(shiftLeft(cast(lookUp(x, bytes), i32), shift), sum);
  }
  return sum.value;
}

Value TosaBuilder::lookUp(Value x, const Table16 &table) {
  Value entries = ints(i16, table.size(), llvm::to_vector_of<int64_t>(table));
  return create<tosa::TableOp>(getShape(x), i32, x, entries);
}

Value TosaBuilder::interpolate(Value x, const Table16 &table) {
  return shiftRight(lookUp(x, table), 7, /*round=*/true);
}

} // namespace mlir::tosa_opt
