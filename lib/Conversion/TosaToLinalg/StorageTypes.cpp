//===- StorageTypes.cpp - The types that Linalg computes on ---------------===//

#include "Conversion/TosaToLinalg/StorageTypes.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt {

Type getNumberType(Type tensorType) {
  Type element = getElementTypeOrSelf(tensorType);
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  if (!quantized)
    return element;
  if (!isa<IntegerType>(quantized.getStorageType()))
    return quantized.getStorageType();
  return IntegerType::get(
      element.getContext(), quantized.getStorageTypeIntegralWidth(),
      quantized.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
}

bool isUnsigned(Type tensorType) {
  Type number = getNumberType(tensorType);
  return number.isUnsignedInteger() || number.isInteger(1);
}

Type getStorageType(Type tensorType) {
  Type number = getNumberType(tensorType);
  if (!isa<IntegerType>(number))
    return number;
  return IntegerType::get(number.getContext(),
                          number.isInteger(1) ? 1
                                              : 8 * getElementBytes(number));
}

/// Reads integers of an odd width from a resource. MLIR does not say how it
/// holds them, so its size must: as LLVM's arrays do, in whole bytes, or
/// packed.
static ElementsAttr unpack(ArrayRef<char> data, ShapedType type,
                           ShapedType storage) {
  uint64_t width = getNumberType(type).getIntOrFloatBitWidth();
  bool isZeroExtended = isUnsigned(type);
  for (uint64_t stride : {8 * getElementBytes(storage.getElementType()),
                          llvm::alignTo(width, 8), width}) {
    if (llvm::divideCeil(stride * type.getNumElements(), 8) != data.size())
      continue;
    return makeIntConstant(storage, [&](int64_t i) {
      uint64_t bits = 0;
      for (uint64_t bit = 0, at = i * stride; bit < width; ++bit, ++at)
        bits |= uint64_t((data[at / 8] >> (at % 8)) & 1) << bit;
      return isZeroExtended ? int64_t(bits) : llvm::SignExtend64(bits, width);
    });
  }
  return {};
}

static ElementsAttr convertResource(DenseResourceElementsAttr attr,
                                    ShapedType storage) {
  ElementsAttr view =
      DenseResourceElementsAttr::get(storage, attr.getRawHandle());
  AsmResourceBlob *blob = attr.getRawHandle().getBlob();
  // Data that was left out of the file does not stand in the lowering's way.
  if (!blob)
    return view;
  if (!storage.hasStaticShape())
    return {};
  Type number = getNumberType(attr.getType());
  if (number.isInteger() &&
      number.getIntOrFloatBitWidth() != 8 * getElementBytes(number))
    return unpack(blob->getData(), attr.getType(), storage);
  if (!isReadable(view))
    return {};
  if (prefersResource(storage))
    return view;
  return makeConstant(storage, [&](MutableArrayRef<char> bytes) {
    llvm::copy(blob->getData(), bytes.begin());
  });
}

ElementsAttr convertToStorage(ElementsAttr attr) {
  ShapedType type = attr.getShapedType();
  ShapedType storage = type.clone(getStorageType(type));
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr))
    return convertResource(resource, storage);
  if (storage == type)
    return attr;
  if (!isReadable(attr))
    return {};
  if (auto splat = dyn_cast<SplatElementsAttr>(attr)) {
    auto value = splat.getSplatValue<APInt>();
    unsigned width = storage.getElementTypeBitWidth();
    return DenseElementsAttr::get(
        storage, isUnsigned(type) ? value.zext(width) : value.sext(width));
  }
  return reinterpretConstant(attr, storage);
}

} // namespace mlir::tosa_opt
