//===- Dequantize.cpp - From stored integers to floats --------------------===//

#include "Conversion/TFLToTosa/Core/Dequantize.h"

#include "Support/WeightCasts.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt {

Value dequantize(TosaBuilder &b, Value x, ArrayRef<Quantization> quantizations,
                 int64_t axis, Type element) {
  ArrayRef<int64_t> shape = getShape(x);
  int64_t count = quantizations.size();
  if (ElementsAttr elements = getTosaConstant(x)) {
    int64_t inner = getProduct(shape.drop_front(count == 1 ? 0 : axis + 1));
    if (getElementType(x) == b.i8 && element == b.f32)
      return b.constant(dequantizeBytes(
          elements,
          llvm::map_to_vector(quantizations,
                              [](Quantization q) { return q.scale; }),
          llvm::map_to_vector(quantizations,
                              [](Quantization q) { return q.zeroPoint; }),
          inner));
    ConstantBytes bytes = *ConstantBytes::get(elements);
    return b.constant(
        makeFloatConstant(bytes.getType().clone(element), [&](int64_t i) {
          const Quantization &q = quantizations[i / inner % count];
          return double{q.scale} * (bytes.getInt(i) - q.zeroPoint);
        }));
  }

  Shape channels(shape.size(), 1);
  if (count > 1)
    channels[axis] = count;
  SmallVector<double> scales, zeroPoints;
  for (const Quantization &q : quantizations) {
    scales.push_back(q.scale);
    zeroPoints.push_back(q.zeroPoint);
  }
  x = b.cast(getElementType(x) == b.i48 ? b.center(x, 0) : x, b.f32);
  if (llvm::count(zeroPoints, 0) != count)
    x = b.sub(x, b.floats(b.f32, channels, zeroPoints));
  return b.cast(b.mul(x, b.floats(b.f32, channels, scales)), element);
}

std::optional<Blocks> Blocks::get(TosaBuilder &b, Value original,
                                  int32_t offset) {
  auto type =
      dyn_cast<quant::UniformQuantizedSubChannelType>(getElementType(original));
  if (!type)
    return std::nullopt;
  unsigned width = type.getStorageTypeIntegralWidth();
  SmallVector<double> zeroPoints;
  // MLIR's parser leaves ones above the bits of a narrow zero point.
  for (const APInt &stored : type.getZeroPoints().getValues<APInt>()) {
    double zeroPoint = type.isSigned()
                           ? stored.getSExtValue()
                           : (stored.getZExtValue() & llvm::maxUIntN(width)) -
                                 std::ldexp(1, std::max(width, 8u) - 1);
    zeroPoints.push_back(zeroPoint - offset);
    if (type.getZeroPoints().isSplat())
      break;
  }
  ArrayRef<int64_t> grid = type.getScales().getType().getShape();
  return Blocks{b.cast(b.constant(type.getScales()), b.f32),
                llvm::all_equal(zeroPoints)
                    ? b.splat(b.f32, grid, zeroPoints.front())
                    : b.floats(b.f32, grid, zeroPoints)};
}

bool Blocks::isSymmetric() const {
  auto constant = zeroPoints.getDefiningOp<tosa::ConstOp>();
  auto splat =
      constant ? dyn_cast<SplatElementsAttr>(constant.getValues()) : nullptr;
  return splat && splat.getSplatValue<float>() == 0;
}

/// `Blocks::dequantize` for constants.
static ElementsAttr foldBlocks(ElementsAttr stored, ElementsAttr scales,
                               ElementsAttr zeroPoints, Type element) {
  ConstantBytes x = *ConstantBytes::get(stored);
  ConstantBytes scale = *ConstantBytes::get(scales);
  ConstantBytes zero = *ConstantBytes::get(zeroPoints);
  ArrayRef<int64_t> shape = x.getType().getShape();
  ArrayRef<int64_t> grid = scale.getType().getShape();
  SmallVector<int64_t> strides = computeStrides(shape);
  int64_t run = shape.back() / grid.back(), block = 0;
  return makeFloatConstant(x.getType().clone(element), [&](int64_t i) {
    if (i % run == 0) {
      block = 0;
      for (auto [size, count, stride] : llvm::zip_equal(shape, grid, strides))
        block = block * count + i / stride % size / (size / count);
    }
    return scale.getFloat(block) * (x.getInt(i) - zero.getFloat(block));
  });
}

Value Blocks::dequantize(TosaBuilder &b, Value x, Type element) const {
  ElementsAttr stored = getTosaConstant(x), scale = getTosaConstant(scales),
               zero = getTosaConstant(zeroPoints);
  if (stored && scale && zero)
    return b.constant(foldBlocks(stored, scale, zero, element));

  // A dimension with several blocks of several elements becomes two.
  Shape split, grid;
  for (auto [size, count] : llvm::zip_equal(getShape(x), getShape(scales))) {
    bool isSplit = count != 1 && count != size;
    split.push_back(isSplit ? count : size);
    grid.push_back(count);
    if (isSplit) {
      split.push_back(size / count);
      grid.push_back(1);
    }
  }
  Value steps = b.reshape(b.cast(x, b.f32), split);
  if (!isSymmetric())
    steps = b.sub(steps, b.reshape(zeroPoints, grid));
  Value real = b.mul(steps, b.reshape(scales, grid));
  return b.cast(b.reshape(real, getShape(x)), element);
}

} // namespace mlir::tosa_opt
