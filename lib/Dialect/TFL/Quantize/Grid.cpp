//===- Grid.cpp - The values of a quantized tensor ------------------------===//

#include "Dialect/TFL/Quantize/Grid.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

Grid Grid::covering(double min, double max, unsigned width) {
  min = std::min(min, 0.0);
  max = std::max(max, 0.0);
  // Any grid holds zeros, but a tiny scale would overflow LiteRT's multipliers.
  if (max - min < 1e-30) {
    min = 0;
    max = 1;
  }
  if (width == 16)
    return {static_cast<float>(std::max(-min, max) / 32767), 32768, 16};
  double scale = (max - min) / 255;
  return {static_cast<float>(scale),
          static_cast<int32_t>(std::lround(-min / scale))};
}

std::optional<Grid> Grid::of(Type type) {
  auto uniform =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(type));
  if (!uniform)
    return std::nullopt;
  auto scale = static_cast<float>(uniform.getScale());
  auto zeroPoint = static_cast<int32_t>(uniform.getZeroPoint());
  unsigned width = uniform.getStorageTypeIntegralWidth();
  if (width == 8)
    return Grid{scale, zeroPoint + (uniform.isSigned() ? 128 : 0)};
  if (width == 16 && uniform.isSigned() && zeroPoint == 0)
    return Grid{scale, 32768, 16};
  return std::nullopt;
}

Grid Grid::withWidth(unsigned otherWidth) const {
  return otherWidth == width ? *this : covering(getMin(), getMax(), otherWidth);
}

Grid Grid::join(const Grid &other) const {
  if (getMin() <= other.getMin() && getMax() >= other.getMax())
    return *this;
  if (other.getMin() <= getMin() && other.getMax() >= getMax())
    return other;
  return covering(std::min(getMin(), other.getMin()),
                  std::max(getMax(), other.getMax()), width);
}

Grid Grid::getSymmetric() const {
  if (zeroLevel == getMiddleLevel())
    return *this;
  return {static_cast<float>(std::max(-getMin(), getMax()) / 127), 128};
}

TensorType Grid::getType(Type like, bool isSigned) const {
  MLIRContext *context = like.getContext();
  int64_t min = isSigned ? -getMiddleLevel() : 0;
  return cast<TensorType>(
      cast<ShapedType>(like).clone(quant::UniformQuantizedType::get(
          isSigned ? quant::QuantizationFlags::Signed : 0,
          IntegerType::get(context, width), Float32Type::get(context), scale,
          min + zeroLevel, min, min + getLastLevel())));
}

} // namespace mlir::tosa_opt::tfl
