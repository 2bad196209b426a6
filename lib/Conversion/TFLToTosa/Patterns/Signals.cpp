//===- Signals.cpp - Complex values and spectra ---------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"

namespace mlir::tosa_opt {

/// The longest transform, at TOSA's level 8K.
static constexpr int64_t kMaxLength = 8192;

/// The real (0) or imaginary (1) part of an operand, which may be real.
static Value getPart(PatternContext &c, Value original, int64_t part) {
  Value x = c.get(original);
  if (isComplex(original))
    return c.reshape(c.sliceAxis(x, getRank(original), part, 1),
                     getShape(original));
  if (!isFloat(original))
    c.refuseType(original);
  return part == 0 ? x : c.fillLike(x, 0);
}

static Results convertReal(tfl::RealOp op, PatternContext &c) {
  return getPart(c, op.getInput(), 0);
}

static Results convertImag(tfl::ImagOp op, PatternContext &c) {
  return getPart(c, op.getInput(), 1);
}

static Results convertComplexAbs(tfl::ComplexAbsOp op, PatternContext &c) {
  Value real = c.abs(c.cast(getPart(c, op.getInput(), 0), c.f32));
  Value imaginary = c.abs(c.cast(getPart(c, op.getInput(), 1), c.f32));
  // A power of two keeps the squares within the range of f32.
  Value larger = c.maximum(real, imaginary);
  Value isTiny = c.less(larger, 0x1p-50);
  Value scale = c.select(isTiny, c.like(larger, 0x1p90), 1);
  scale = c.select(c.greater(larger, 0x1p50), 0x1p-90, scale);
  real = c.mul(real, scale);
  imaginary = c.mul(imaginary, scale);
  Value square = c.mul(real, real);
  square = c.add(square, c.mul(imaginary, imaginary));
  return c.cast(c.div(c.sqrt(square), scale), getElementType(op));
}

static Results convertRFFT2d(tfl::RFFT2dOp op, PatternContext &c) {
  if (!getElementType(op.getInput()).isF32())
    return c.refuseType(op.getInput());
  std::optional<Shape> lengths = c.getInts(op.getFftLength(), "fft_length");
  if (!lengths)
    return {};
  ArrayRef<int64_t> input = getShape(op.getInput());
  ArrayRef<int64_t> image = input.take_back(2);
  if (!ShapedType::isStaticShape(image))
    return c.refuse("the sizes that it transforms are not static");
  int64_t batch = getProduct(input.drop_back(2));
  Value x = c.reshape(c.get(op.getInput()), {batch, image[0], image[1]});
  for (auto [i, length, size] : llvm::enumerate(*lengths, image)) {
    if (!llvm::isPowerOf2_64(length) || length < 1 || length > kMaxLength)
      return c.refuse("its length " + Twine(length) +
                      " is not a power of two up to " + Twine(kMaxLength));
    x = length < size ? c.sliceAxis(x, i + 1, 0, length)
                      : c.padAxis(x, i + 1, 0, length - size, 0);
  }

  Shape shape = {batch, lengths->front(), lengths->back() / 2 + 1};
  auto type = RankedTensorType::get(shape, c.f32);
  auto transform = tosa::RFFT2dOp::create(c.builder, c.loc, type, type, x);
  shape.push_back(1);
  Value real = c.reshape(transform.getOutputReal(), shape);
  Value imaginary = c.reshape(transform.getOutputImag(), shape);
  return c.reshape(c.concat({real, imaginary}, 3), getStorageShape(op));
}

void populateSignals(PatternList &list) {
  constexpr unsigned kAnyTensor = kDynamicShapes | kComplexElements;
  list.add(convertReal, kAnyTensor);
  list.add(convertImag, kAnyTensor);
  list.add(convertComplexAbs, kAnyTensor);
  list.add(convertRFFT2d, kAnyTensor);
}

} // namespace mlir::tosa_opt
