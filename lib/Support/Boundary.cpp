//===- Boundary.cpp - What a converted function remembers -----------------===//

#include "Support/Boundary.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::tosa_opt::boundary {

/// Adds to `existing` what a tensor loses when `from` becomes `to`.
static DictionaryAttr describeLoss(DictionaryAttr existing, Type from,
                                   Type to) {
  Builder builder(from.getContext());
  NamedAttrList attributes(existing);
  auto note = [&](StringRef name, Attribute value) {
    if (!attributes.get(name))
      attributes.set(name, value);
  };
  auto noteScales = [&](ArrayRef<double> scales, ArrayRef<int64_t> zeroPoints) {
    note(kScales, builder.getDenseF32ArrayAttr(SmallVector<float>(scales)));
    note(kZeroPoints, builder.getDenseI64ArrayAttr(zeroPoints));
  };

  Type element = getElementTypeOrSelf(from);
  Type converted = getElementTypeOrSelf(to);
  if (element == converted)
    return attributes.getDictionary(builder.getContext());
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element))
    noteScales(uniform.getScale(), uniform.getZeroPoint());
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(element)) {
    noteScales(perAxis.getScales(), perAxis.getZeroPoints());
    note(kQuantizedDimension,
         builder.getI32IntegerAttr(perAxis.getQuantizedDimension()));
  }
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = IntegerType::get(
        builder.getContext(), quantized.getStorageTypeIntegralWidth(),
        quantized.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
  if (element != converted)
    note(kElementType, TypeAttr::get(element));
  return attributes.getDictionary(builder.getContext());
}

void recordSignature(FunctionOpInterface function, FunctionType converted) {
  SmallVector<DictionaryAttr> arguments, results;
  function.getAllArgAttrs(arguments);
  function.getAllResultAttrs(results);
  for (auto [attributes, from, to] : llvm::zip_equal(
           arguments, function.getArgumentTypes(), converted.getInputs()))
    attributes = describeLoss(attributes, from, to);
  for (auto [attributes, from, to] : llvm::zip_equal(
           results, function.getResultTypes(), converted.getResults()))
    attributes = describeLoss(attributes, from, to);
  function.setAllArgAttrs(arguments);
  function.setAllResultAttrs(results);
}

/// Entry `index` of the list `key` in the function's `tf.entry_function`.
static StringRef getListedName(FunctionOpInterface function, StringRef key,
                               unsigned index) {
  auto lists = function->getAttrOfType<DictionaryAttr>(kEntryFunction);
  auto list = lists ? lists.getAs<StringAttr>(key) : StringAttr();
  SmallVector<StringRef> names;
  if (list)
    list.getValue().split(names, ',', static_cast<int>(index) + 1);
  return index < names.size() ? names[index].trim() : StringRef();
}

StringRef getInputName(FunctionOpInterface function, unsigned index) {
  auto name = function.getArgAttrOfType<StringAttr>(index, kName);
  return name ? name.getValue() : getListedName(function, "inputs", index);
}

StringRef getOutputName(FunctionOpInterface function, unsigned index) {
  auto name = function.getResultAttrOfType<StringAttr>(index, kName);
  return name ? name.getValue() : getListedName(function, "outputs", index);
}

LogicalResult verifyReturns(Operation *root) {
  WalkResult result = root->walk<WalkOrder::PreOrder>(
      [](FunctionOpInterface function) -> WalkResult {
        for (Block &block : function.getFunctionBody())
          if (block.empty() || !block.back().hasTrait<OpTrait::IsTerminator>())
            return emitError(function.getLoc(), "the function '")
                   << function.getName() << "' does not end with a return";
        return success();
      });
  return failure(result.wasInterrupted());
}

} // namespace mlir::tosa_opt::boundary
