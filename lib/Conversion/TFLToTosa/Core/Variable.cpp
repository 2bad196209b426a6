//===- Variable.cpp - A tensor that outlives a call -----------------------===//

#include "Conversion/TFLToTosa/Core/Variable.h"

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt {

/// A constant in another element type. Integers lose `shift` low bits first.
static ElementsAttr convertElements(ElementsAttr elements, Type element,
                                    unsigned shift = 0) {
  ShapedType from = elements.getShapedType();
  ShapedType type = from.clone(element);
  if (auto splat = dyn_cast<SplatElementsAttr>(elements);
      splat && splat.size() > 1) {
    ElementsAttr one = splat.resizeSplat(from.clone(ArrayRef<int64_t>(1)));
    return cast<DenseElementsAttr>(convertElements(one, element, shift))
        .resizeSplat(type);
  }
  ConstantBytes bytes = *ConstantBytes::get(elements);
  if (isa<FloatType>(element))
    return makeFloatConstant(type,
                             [&](int64_t i) { return bytes.getFloat(i); });
  return makeIntConstant(type,
                         [&](int64_t i) { return bytes.getInt(i) >> shift; });
}

/// The initial value of each TOSA variable that stands for one of `initial`.
static SmallVector<ElementsAttr> split(TosaBuilder &b, ElementsAttr initial) {
  Type element = initial.getElementType();
  if (element.isBF16())
    return {convertElements(initial, b.f32)};
  if (isa<FloatType>(element) || element == b.i8)
    return {initial};
  return llvm::map_to_vector(
      llvm::seq<unsigned>(getElementBytes(element)),
      [&](unsigned byte) { return convertElements(initial, b.i8, 8 * byte); });
}

Variable::Variable(TosaBuilder &b, SymbolTable &symbols, StringRef name,
                   ElementsAttr initial)
    : type(cast<RankedTensorType>(initial.getType())) {
  SmallVector<ElementsAttr> values = split(b, initial);
  for (auto [index, value] : llvm::enumerate(values)) {
    std::string partName = name.str();
    if (values.size() > 1)
      partName += ".byte" + std::to_string(index);
    parts.push_back(
        tosa::VariableOp::create(b.builder, b.loc, partName,
                                 b.builder.getIndexTensorAttr(type.getShape()),
                                 value.getElementType(), value));
    symbols.insert(parts.back());
  }
}

Value Variable::read(TosaBuilder &b) const {
  auto readPart = [&](tosa::VariableOp part) {
    return b.create<tosa::VariableReadOp>(type.getShape(), part.getType(),
                                          part.getSymName());
  };
  // The highest byte gives the sign.
  Value x = readPart(parts.back());
  Type wide = type.getElementType() == b.i64 ? b.i64 : b.i32;
  for (tosa::VariableOp part : llvm::drop_begin(llvm::reverse(parts))) {
    Value high = b.shiftLeft(b.cast(x, wide), 8);
    x = b.add(high, b.cast(b.zeroExtend(readPart(part)), wide));
  }
  return b.cast(x, type.getElementType());
}

void Variable::write(TosaBuilder &b, Value x) const {
  for (auto [index, declaration] : llvm::enumerate(parts)) {
    tosa::VariableOp part = declaration;
    Value stored =
        b.cast(b.shiftRight(x, 8 * static_cast<int>(index)), part.getType());
    tosa::VariableWriteOp::create(b.builder, b.loc, part.getSymName(), stored);
  }
}

std::string explainUnfitState(Value original) {
  std::string problem = explainUnsupportedType(original.getType());
  if (!problem.empty())
    return problem;
  if (!getTensorType(original).hasStaticShape())
    return "TOSA needs one static shape for a variable";
  if (llvm::is_contained(getShape(original), 0))
    return "TOSA has no tensor without elements";
  if (getStorageElement(original).isInteger(48))
    return "TOSA has no variable of i48";
  return {};
}

ElementsAttr getResetValue(Value original, TosaVersion version) {
  RankedTensorType type = getStorageType(original, version);
  if (!isQuantized(original) || isUnsigned(original) ||
      !type.getElementType().isInteger(8))
    return cast<ElementsAttr>(Builder(type.getContext()).getZeroAttr(type));
  auto quantizations = getSignedQuantizations(getElementType(original));
  return DenseElementsAttr::get(
      type, static_cast<int8_t>(quantizations.front().zeroPoint));
}

Value retype(TosaBuilder &b, Value x, Type type) {
  if (x.getType() == type)
    return x;
  return UnrealizedConversionCastOp::create(b.builder, b.loc, type, x)
      .getResult(0);
}

Variable declareVariable(SymbolTable &symbols, Location loc, StringRef name,
                         ElementsAttr initial) {
  auto functions = cast<ModuleOp>(symbols.getOp()).getOps<func::FuncOp>();
  OpBuilder builder(*functions.begin());
  TosaBuilder b(builder, loc);
  return {b, symbols, name, initial};
}

} // namespace mlir::tosa_opt
