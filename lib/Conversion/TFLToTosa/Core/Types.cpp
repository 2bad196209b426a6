//===- Types.cpp - The model's types and TOSA's ---------------------------===//

#include "Conversion/TFLToTosa/Core/Types.h"

#include "Dialect/TFL/IR/Operands.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"

#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::tosa_opt {

using quant::UniformQuantizedPerAxisType;
using quant::UniformQuantizedType;

Type getStorageElement(Type element, TosaVersion version) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return complex.getElementType();
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  auto integer = dyn_cast<IntegerType>(element);
  if (!integer)
    return element;
  unsigned width = integer.getWidth();
  if (width == 64 && version == TosaVersion::V1_0)
    width = 32;
  else if (width > 1 && width < 8)
    width = 8;
  return IntegerType::get(element.getContext(), width);
}

bool isUnsignedElement(Type element) {
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    return !quantized.isSigned();
  return element.isUnsignedInteger();
}

/// The scales and zero points that a quantized type states.
static std::pair<SmallVector<float>, SmallVector<int64_t>>
getParameters(Type element) {
  if (auto uniform = dyn_cast<UniformQuantizedType>(element))
    return {{static_cast<float>(uniform.getScale())}, {uniform.getZeroPoint()}};
  if (auto perAxis = dyn_cast<UniformQuantizedPerAxisType>(element))
    return {llvm::to_vector_of<float>(perAxis.getScales()),
            llvm::to_vector(perAxis.getZeroPoints())};
  return {};
}

static std::string explainQuantizedType(quant::QuantizedType type) {
  unsigned width = type.getStorageTypeIntegralWidth();
  if (!type.isSigned() && width > 8 && width != 16)
    return llvm::formatv("TOSA has no unsigned values of {0} bits", width);
  if (isa<quant::UniformQuantizedSubChannelType>(type))
    return {};
  auto [scales, zeroPoints] = getParameters(type);
  if (scales.empty())
    return llvm::formatv("{0} is not a uniform quantization", type);
  // Among the channels of a filter, a pruned one may have a subnormal scale.
  bool mayVanish = !llvm::all_equal(scales);
  for (float scale : scales)
    if (!(mayVanish ? std::isfinite(scale) : std::isnormal(scale)) || scale < 0)
      return llvm::formatv("the scale {0:e} is outside the range of f32",
                           scale);
  for (int64_t zeroPoint : zeroPoints)
    if (type.isSigned() ? !llvm::isIntN(std::clamp(width, 8u, 32u), zeroPoint)
                        : !llvm::isUIntN(width, zeroPoint))
      return llvm::formatv("the zero point {0} does not fit in {1} bits",
                           zeroPoint, width);
  return {};
}

std::string explainUnsupportedType(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor)
    return llvm::formatv("{0} is not a tensor", type);
  Type element = tensor.getElementType();
  Type storage = getStorageElement(element);
  bool isReal = storage.isF32() || storage.isF16() || storage.isBF16();
  bool isInteger = storage.isInteger() &&
                   llvm::is_contained({1u, 8u, 16u, 32u, 48u},
                                      storage.getIntOrFloatBitWidth());
  if (!isReal && (!isInteger || isa<ComplexType>(element)))
    return llvm::formatv("TOSA has no elements of type {0}{1}", element,
                         element.isF64()      ? "; export the model in float32"
                         : element.isFloat(8) ? " (FLOAT8) without an extension"
                                              : "");
  if (!tensor.hasRank())
    return "a tensor's rank is unknown";
  if (auto blocks = dyn_cast<quant::UniformQuantizedSubChannelType>(element);
      blocks && !tfl::fitsBlocks(blocks, tensor))
    return "a tensor's blocks of scales do not fit its shape";
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    return explainQuantizedType(quantized);
  return {};
}

SmallVector<Quantization, 1> getSignedQuantizations(Type element) {
  Type storage = getStorageElement(element);
  unsigned width = storage.isInteger() ? storage.getIntOrFloatBitWidth() : 32;
  int64_t min = llvm::minIntN(std::min(width, 32u));
  int64_t max = llvm::maxIntN(std::min(width, 32u));
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  if (!quantized)
    return {{1, 0, static_cast<int32_t>(min), static_cast<int32_t>(max)}};

  int64_t offset = quantized.isSigned() ? 0 : min;
  min = std::max(min, quantized.getStorageTypeMin() + offset);
  max = std::min(max, quantized.getStorageTypeMax() + offset);
  auto [scales, zeroPoints] = getParameters(element);
  SmallVector<Quantization, 1> result;
  for (auto [scale, zeroPoint] : llvm::zip_equal(scales, zeroPoints))
    result.push_back({scale, static_cast<int32_t>(zeroPoint + offset),
                      static_cast<int32_t>(min), static_cast<int32_t>(max)});
  return result;
}

void populateTFLToTosaTypeConversions(TypeConverter &converter) {
  populateTFLToTosaTypeConversions(converter, TosaVersion::V1_0);
}

void populateTFLToTosaTypeConversions(TypeConverter &converter,
                                      TosaVersion version) {
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([version](TensorType type) -> Type {
    Type element = getStorageElement(type.getElementType(), version);
    if (!type.hasRank())
      return UnrankedTensorType::get(element);
    SmallVector<int64_t> shape(type.getShape());
    if (isa<ComplexType>(type.getElementType()))
      shape.push_back(2);
    return RankedTensorType::get(shape, element);
  });
}

} // namespace mlir::tosa_opt
