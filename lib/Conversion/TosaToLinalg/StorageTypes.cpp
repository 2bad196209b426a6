//===- StorageTypes.cpp - The types that Linalg computes on ---------------===//

#include "Conversion/TosaToLinalg/StorageTypes.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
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

Type getStorageType(Type tensorType) {
  Type number = getNumberType(tensorType);
  if (!isa<IntegerType>(number))
    return number;
  return IntegerType::get(number.getContext(),
                          number.isInteger(1) ? 1
                                              : 8 * getElementBytes(number));
}

ElementsAttr convertToStorage(ElementsAttr attr) {
  ShapedType type = attr.getShapedType();
  ShapedType storage = type.clone(getStorageType(type));
  if (storage == type)
    return attr;
  if (isReadable(attr))
    return reinterpretConstant(attr, storage);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr))
    return DenseResourceElementsAttr::get(storage, resource.getRawHandle());
  return {};
}

} // namespace mlir::tosa_opt
