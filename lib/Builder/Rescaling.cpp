//===- Rescaling.cpp - One RESCALE, as numbers ----------------------------===//

#include "Builder/Rescaling.h"

namespace mlir::tosa_opt {

std::optional<Rescaling> Rescaling::get(tosa::RescaleOp op) {
  if (!op || !op.getScale32() ||
      op.getRoundingMode() == tosa::RoundingMode::INEXACT_ROUND)
    return std::nullopt;
  SmallVector<int64_t, 4> numbers;
  for (Value operand : op->getOperands().drop_front()) {
    ElementsAttr elements = getTosaConstant(operand);
    if (!elements || elements.size() != 1 ||
        !elements.getElementType().isSignlessInteger())
      return std::nullopt;
    numbers.push_back(readInts(elements).front());
  }
  unsigned inputWidth = getElementType(op.getInputZp()).getIntOrFloatBitWidth();
  return Rescaling{numbers[0],
                   numbers[1],
                   op.getType().getElementType(),
                   op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND,
                   numbers[2],
                   numbers[3],
                   op.getInputUnsigned() ? inputWidth : 0,
                   op.getOutputUnsigned()};
}

Rescaling Rescaling::get(Multiplier factor, Type element, bool roundsTwice,
                         int64_t inputZeroPoint, int64_t outputZeroPoint) {
  return {factor.value, 31 - factor.exponent, element,
          roundsTwice,  inputZeroPoint,       outputZeroPoint};
}

std::optional<int64_t> Rescaling::apply(int64_t x) const {
  int64_t mask = inputUnsigned ? llvm::maxUIntN(inputUnsigned) : -1;
  x = (x & mask) - (inputZeroPoint & mask);
  if (multiplier < 0 || multiplier > INT32_MAX || shift < 2 || shift > 62 ||
      !llvm::isIntN(std::min<int64_t>(shift, 32), x))
    return std::nullopt;
  int64_t half = int64_t{1} << (shift - 1);
  if (roundsTwice && shift > 31)
    half += x >= 0 ? 1 << 30 : -(1 << 30);
  x = (x * multiplier + half) >> shift;
  unsigned width = element.getIntOrFloatBitWidth();
  if (!outputUnsigned)
    return std::clamp(x + outputZeroPoint, llvm::minIntN(width),
                      llvm::maxIntN(width));
  int64_t most = llvm::maxUIntN(width);
  return llvm::SignExtend64(
      std::clamp<int64_t>(x + (outputZeroPoint & most), 0, most), width);
}

Value Rescaling::build(TosaBuilder &b, Value x) const {
  Value factor = b.scalar(b.i32, multiplier);
  Value bits = b.scalar(b.i8, shift);
  Value inputZero = b.scalar(getElementType(x), inputZeroPoint);
  Value outputZero = b.scalar(element, outputZeroPoint);
  return b.create<tosa::RescaleOp>(
      getShape(x), element, x, factor, bits, inputZero, outputZero,
      /*scale32=*/true,
      roundsTwice && shift > 31 ? tosa::RoundingMode::DOUBLE_ROUND
                                : tosa::RoundingMode::SINGLE_ROUND,
      /*per_channel=*/false, inputUnsigned != 0, outputUnsigned);
}

Value rescaleByOne(TosaBuilder &b, Value x, Type element,
                   int32_t inputZeroPoint, int32_t outputZeroPoint) {
  if (getElementType(x) == element && inputZeroPoint == outputZeroPoint)
    return x;
  return b.rescale(x, element, Multiplier::getPowerOfTwo(0), inputZeroPoint,
                   outputZeroPoint);
}

} // namespace mlir::tosa_opt
