//===- Variable.cpp - A tensor that outlives a call -----------------------===//

#include "Conversion/TFLToTosa/Variable.h"

#include "Support/Constants.h"

namespace mlir::tosa_opt {

/// Byte `index` of each element of an integer constant.
static ElementsAttr extractByte(ElementsAttr elements, unsigned index,
                                Type i8) {
  ShapedType type = elements.getShapedType().clone(i8);
  if (auto splat = dyn_cast<SplatElementsAttr>(elements))
    return DenseElementsAttr::get(
        type, splat.getSplatValue<APInt>().extractBits(8, 8 * index));
  ConstantBytes bytes = *ConstantBytes::get(elements);
  return makeIntConstant(
      type, [&](int64_t i) { return bytes.getInt(i) >> (8 * index); });
}

/// The initial value of each TOSA variable that stands for one of `initial`.
static SmallVector<ElementsAttr> split(TosaBuilder &b, ElementsAttr initial) {
  Type element = initial.getElementType();
  if (element == b.i16 || element == b.i32)
    return llvm::map_to_vector(
        llvm::seq(element.getIntOrFloatBitWidth() / 8),
        [&](unsigned index) { return extractByte(initial, index, b.i8); });
  if (element != b.i1 && !element.isBF16())
    return {initial};
  Value narrow = b.constant(initial);
  Value wide = b.cast(narrow, element == b.i1 ? b.i8 : b.f32);
  ElementsAttr folded = getTosaConstant(wide);
  wide.getDefiningOp()->erase();
  narrow.getDefiningOp()->erase();
  return {folded};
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
  for (tosa::VariableOp part : llvm::drop_begin(llvm::reverse(parts))) {
    Value high = b.shiftLeft(b.cast(x, b.i32), 8);
    x = b.add(high, b.zeroExtend(readPart(part)));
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

} // namespace mlir::tosa_opt
