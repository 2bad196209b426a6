//===- Weights.cpp - Quantization of constants ----------------------------===//

#include "Dialect/TFL/Quantize/Weights.h"

#include "Support/Constants.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

/// A splat may claim any size. One past this is not read as weights.
static constexpr int64_t kMaxSplatElements = int64_t{1} << 26;

void Weights::forEachRun(
    std::optional<int64_t> axis,
    function_ref<void(size_t, size_t, ArrayRef<float>)> visit) const {
  size_t length = axis ? computeSuffixProduct(shape)[*axis] : values.size();
  size_t channels = axis ? shape[*axis] : 1;
  for (size_t start = 0, run = 0; start < values.size(); start += length, ++run)
    visit(run % channels, start, ArrayRef(values).slice(start, length));
}

std::optional<Weights> Weights::get(Value value) {
  ElementsAttr elements = getConstant(value);
  Type element = getElementTypeOrSelf(value);
  auto uniform = dyn_cast<quant::UniformQuantizedType>(element);
  auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(element);
  if (!elements || !(isa<FloatType>(element) || uniform || perAxis) ||
      elements.empty() ||
      (elements.isSplat() && elements.size() > kMaxSplatElements))
    return std::nullopt;
  ConstantBytes bytes = *ConstantBytes::get(elements);
  Weights weights;
  weights.shape.assign(elements.getShapedType().getShape());
  std::vector<float> &values = weights.values;
  values.resize(bytes.size());
  if (element.isF32()) {
    std::memcpy(values.data(), bytes.getBytes().data(),
                bytes.getBytes().size());
    return weights;
  }
  if (isa<FloatType>(element)) {
    for (auto [i, real] : llvm::enumerate(values))
      real = static_cast<float>(bytes.getFloat(i));
    return weights;
  }

  auto quantized = cast<quant::QuantizedType>(element);
  int64_t mask = quantized.isSigned()
                     ? -1
                     : llvm::maxUIntN(quantized.getStorageTypeIntegralWidth());
  std::optional<int64_t> axis;
  if (perAxis && perAxis.getScales().size() > 1)
    axis = weights.shape.size() == 1 ? 0 : perAxis.getQuantizedDimension();
  weights.forEachRun(axis, [&](size_t c, size_t start, ArrayRef<float> run) {
    double scale = uniform ? uniform.getScale() : perAxis.getScales()[c];
    int64_t zero =
        uniform ? uniform.getZeroPoint() : perAxis.getZeroPoints()[c];
    for (size_t i = start; i < start + run.size(); ++i)
      values[i] = static_cast<float>(scale * ((bytes.getInt(i) & mask) - zero));
  });
  return weights;
}

Weights Weights::getZeros(int64_t count) {
  Weights weights;
  weights.shape = {count};
  weights.values.resize(count);
  return weights;
}

bool Weights::isFinite() const {
  return llvm::all_of(values, [](float x) { return std::isfinite(x); });
}

Interval Weights::getRange() const {
  float min = 0, max = 0;
  for (float x : values) {
    min = std::min(min, x);
    max = std::max(max, x);
  }
  return {min, max};
}

SmallVector<float>
Weights::getSymmetricScales(std::optional<int64_t> axis) const {
  // A channel of zeros needs some scale too.
  SmallVector<float> scales(axis ? shape[*axis] : 1, 5e-7f);
  forEachRun(axis, [&](size_t channel, size_t, ArrayRef<float> run) {
    for (float x : run)
      scales[channel] = std::max(scales[channel], std::abs(x));
  });
  for (float &scale : scales)
    scale /= 127;
  return scales;
}

bool Weights::isOnScales(ArrayRef<float> scales,
                         std::optional<int64_t> axis) const {
  if (scales.size() == 1)
    axis.reset();
  else if (!axis || shape[*axis] != static_cast<int64_t>(scales.size()))
    return false;
  bool isOn = true;
  forEachRun(axis, [&](size_t channel, size_t, ArrayRef<float> run) {
    for (float x : run) {
      float steps = std::abs(x / scales[channel]);
      isOn &= steps < 127.5f && std::abs(steps - std::round(steps)) < 1e-3f;
    }
  });
  return isOn;
}

Value Weights::makeFloat(OpBuilder &builder, Location loc) const {
  auto type = RankedTensorType::get(shape, builder.getF32Type());
  return createConstant(
      builder, loc, type,
      makeFloatConstant(type, [&](int64_t i) { return values[i]; }));
}

/// The bits of the f16 nearest to `x`, which is within its range. APFloat would
/// take longer than all the rest of a conversion.
static uint16_t toHalf(float x) {
  uint16_t sign = std::signbit(x) ? 0x8000 : 0;
  float magnitude = std::abs(x);
  // A subnormal counts steps of 2^-24, which is also the last place of 0.5f.
  if (magnitude < 0x1p-14f)
    return sign |
           static_cast<uint16_t>(llvm::bit_cast<uint32_t>(magnitude + 0.5f));
  // Moves the exponent's bias from 127 to 15, and drops 13 bits, ties to even.
  uint32_t bits = llvm::bit_cast<uint32_t>(magnitude) - (112 << 23);
  return sign | (bits + 0xFFF + (bits >> 13 & 1)) >> 13;
}

Value Weights::makeHalf(OpBuilder &builder, Location loc) const {
  auto type = RankedTensorType::get(shape, builder.getF16Type());
  return createConstant(
      builder, loc, type,
      makeIntConstant(type, [&](int64_t i) { return toHalf(values[i]); }));
}

/// The nearest integer in [min, max], with ties away from zero.
static int32_t roundWithin(double x, double min, double max) {
  // NaN fails both comparisons.
  x = x > min ? (x < max ? x : max) : min;
  return static_cast<int32_t>(x + std::copysign(0.5, x));
}

Value Weights::makeOnGrid(OpBuilder &builder, Location loc, const Grid &grid,
                          bool isSigned) const {
  auto stored =
      RankedTensorType::get(shape, builder.getIntegerType(grid.width));
  int32_t zero = grid.zeroLevel - (isSigned ? grid.getMiddleLevel() : 0);
  return createConstant(
      builder, loc, grid.getType(stored, isSigned),
      makeIntConstant(stored, [&](int64_t i) {
        return zero + roundWithin(values[i] / grid.scale, -grid.zeroLevel,
                                  grid.getLastLevel() - grid.zeroLevel);
      }));
}

Value Weights::makeSymmetric(OpBuilder &builder, Location loc,
                             ArrayRef<float> scales,
                             std::optional<int64_t> axis,
                             unsigned width) const {
  if (scales.size() == 1)
    axis.reset();
  IntegerType storage = builder.getIntegerType(width);
  auto stored = RankedTensorType::get(shape, storage);
  int64_t max = llvm::maxIntN(width);
  ElementsAttr elements = makeConstant(stored, [&](MutableArrayRef<char> out) {
    forEachRun(axis, [&](size_t channel, size_t start, ArrayRef<float> run) {
      double scale = scales[channel];
      for (size_t i = 0; i < run.size(); ++i) {
        int32_t steps = roundWithin(run[i] / scale, -max, max);
        if (width == 8)
          out[start + i] = static_cast<char>(steps);
        else
          std::memcpy(&out[4 * (start + i)], &steps, 4);
      }
    });
  });

  unsigned flags = quant::QuantizationFlags::Signed;
  Type real = builder.getF32Type();
  Type element =
      axis ? Type(quant::UniformQuantizedPerAxisType::get(
                 flags, storage, real, llvm::to_vector_of<double>(scales),
                 SmallVector<int64_t>(scales.size()), *axis, -max - 1, max))
           : quant::UniformQuantizedType::get(flags, storage, real, scales[0],
                                              0, -max - 1, max);
  return createConstant(builder, loc, stored.clone(element), elements);
}

} // namespace mlir::tosa_opt::tfl
