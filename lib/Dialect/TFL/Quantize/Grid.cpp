//===- Grid.cpp - The 256 values of an 8-bit tensor -----------------------===//

#include "Dialect/TFL/Quantize/Grid.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

Grid Grid::covering(double min, double max) {
  min = std::min(min, 0.0);
  max = std::max(max, 0.0);
  // Any grid holds zeros, but a tiny scale would overflow LiteRT's multipliers.
  if (max - min < 1e-30)
    return {1.0f / 255, 0};
  double scale = (max - min) / 255;
  return {static_cast<float>(scale),
          static_cast<int32_t>(std::lround(-min / scale))};
}

std::optional<Grid> Grid::of(Type type) {
  auto uniform =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(type));
  if (!uniform || uniform.getStorageTypeIntegralWidth() != 8)
    return std::nullopt;
  return Grid{static_cast<float>(uniform.getScale()),
              static_cast<int32_t>(uniform.getZeroPoint()) +
                  (uniform.isSigned() ? 128 : 0)};
}

Grid Grid::join(const Grid &other) const {
  if (getMin() <= other.getMin() && getMax() >= other.getMax())
    return *this;
  if (other.getMin() <= getMin() && other.getMax() >= getMax())
    return other;
  return covering(std::min(getMin(), other.getMin()),
                  std::max(getMax(), other.getMax()));
}

Grid Grid::getSymmetric() const {
  if (zeroLevel == 128)
    return *this;
  return {static_cast<float>(std::max(-getMin(), getMax()) / 127), 128};
}

TensorType Grid::getType(Type like, bool isSigned) const {
  MLIRContext *context = like.getContext();
  int64_t min = isSigned ? -128 : 0;
  return cast<TensorType>(
      cast<ShapedType>(like).clone(quant::UniformQuantizedType::get(
          isSigned ? quant::QuantizationFlags::Signed : 0,
          IntegerType::get(context, 8), Float32Type::get(context), scale,
          min + zeroLevel, min, min + 255)));
}

} // namespace mlir::tosa_opt::tfl
