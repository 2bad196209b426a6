//===- TFLOps.cpp - Syntax, constants and regions of tfl ops --------------===//

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

//===----------------------------------------------------------------------===//
// The short syntax of binary ops
//===----------------------------------------------------------------------===//

ParseResult detail::parseBinaryOp(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SMLoc loc = parser.getCurrentLocation();
  if (succeeded(parser.parseOptionalLParen())) {
    if (parser.parseOperandList(operands) || parser.parseRParen())
      return failure();
    return parser.parseGenericOperationAfterOpName(state, operands);
  }
  Type type;
  if (parser.parseOperandList(operands) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      failed(state.name.verifyInherentAttrs(
          state.attributes, [&] { return parser.emitError(loc); })) ||
      parser.parseColonType(type))
    return failure();
  if (auto function = dyn_cast<FunctionType>(type)) {
    state.addTypes(function.getResults());
    return parser.resolveOperands(operands, function.getInputs(), loc,
                                  state.operands);
  }
  state.addTypes(type);
  return parser.resolveOperands(operands, type, state.operands);
}

void detail::printBinaryOp(Operation *op, OpAsmPrinter &printer) {
  Type type = op->getResult(0).getType();
  if (llvm::count(op->getOperandTypes(), type) != 2)
    return printer.printGenericOp(op, /*printOpName=*/false);
  printer << ' ' << op->getOperands();
  printer.printOptionalAttrDict(op->getAttrs());
  printer << " : " << type;
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

bool isVariable(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->getDiscardableAttr(kIsVariableAttrName);
}

ElementsAttr getConstant(Value value) {
  ElementsAttr elements;
  if (isVariable(value))
    return {};
  if (auto op = value.getDefiningOp<ConstOp>())
    elements = op.getValue();
  else if (auto op = value.getDefiningOp<QConstOp>())
    elements = op.getValue();
  else
    matchPattern(value, m_Constant(&elements));
  if (!elements || !isReadable(elements))
    return {};
  auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(value));
  if (!quantized || elements.getElementType().isInteger(
                        quantized.getStorageTypeIntegralWidth()))
    return elements;
  ShapedType stored =
      elements.getShapedType().clone(quantized.getStorageType());
  if (auto splat = dyn_cast<SplatElementsAttr>(elements);
      splat && splat.getElementType().isInteger())
    return DenseElementsAttr::get(stored,
                                  splat.getSplatValue<APInt>().sextOrTrunc(
                                      stored.getElementTypeBitWidth()));
  ConstantBytes wide = *ConstantBytes::get(elements);
  return makeIntConstant(stored, [&](int64_t i) { return wide.getInt(i); });
}

Value createConstant(OpBuilder &builder, Location loc, ShapedType type,
                     ElementsAttr elements) {
  auto quantized = dyn_cast<quant::QuantizedType>(type.getElementType());
  if (quantized)
    return QConstOp::create(builder, loc, type, type, elements);
  return ConstOp::create(builder, loc, type, elements);
}

/// Whether `value` holds stored integers of `type`. Text may give them in
/// another width, as i8 for int4.
static bool isStorageOf(ElementsAttr value, quant::QuantizedType type) {
  unsigned width = type.getStorageTypeIntegralWidth();
  if (value.getElementType().isInteger(width))
    return true;
  auto dense = dyn_cast<DenseIntElementsAttr>(value);
  if (!dense || !isReadable(value))
    return false;
  auto fits = [&](const APInt &stored) {
    return type.isSigned() ? stored.isSignedIntN(width) : stored.isIntN(width);
  };
  return dense.isSplat() ? fits(dense.getSplatValue<APInt>())
                         : llvm::all_of(dense, fits);
}

static LogicalResult verifyConstant(Operation *op, ElementsAttr value) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  Type element = type.getElementType();

  auto quantized = dyn_cast<quant::QuantizedType>(element);
  bool elementFits = quantized ? isStorageOf(value, quantized)
                               : value.getElementType() == element;
  if (!elementFits || failed(verifyCompatibleShape(type, value.getType())))
    return op->emitOpError("has a value of type ")
           << value.getType() << " for a result of type " << type;
  if (failed(detail::verifyTensorType(op, value.getType())))
    return failure();
  return detail::verifyTensorType(op, type);
}

LogicalResult ConstOp::verify() { return verifyConstant(*this, getValue()); }
LogicalResult QConstOp::verify() { return verifyConstant(*this, getValue()); }

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

static void getConstantEffects(OpResult result, Effects &effects) {
  if (isVariable(result))
    effects.emplace_back(MemoryEffects::Allocate::get(), result);
}

void ConstOp::getEffects(Effects &effects) {
  getConstantEffects((*this)->getResult(0), effects);
}
void QConstOp::getEffects(Effects &effects) {
  getConstantEffects((*this)->getResult(0), effects);
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

/// Checks that values flow between types that differ only in their shapes.
static LogicalResult verifyFlow(Operation *op, TypeRange from, TypeRange to,
                                StringRef what) {
  if (from.size() != to.size())
    return op->emitOpError("has ")
           << from.size() << " " << what << ", but needs " << to.size();
  for (auto [a, b] : llvm::zip_equal(from, to)) {
    Type x = getElementTypeOrSelf(a);
    Type y = getElementTypeOrSelf(b);
    // Resources and variants may be spelled with or without their contents.
    if (!isa<TensorType>(a) ||
        (x != y && !(isa<OpaqueType>(x) && isa<OpaqueType>(y))))
      return op->emitOpError("has ")
             << a << " among its " << what << ", but needs " << b;
  }
  return success();
}

static TypeRange getYieldedTypes(Region &region) {
  if (region.empty())
    return {};
  return region.front().getTerminator()->getOperandTypes();
}

LogicalResult IfOp::verifyRegions() {
  for (Region *region : getRegions()) {
    if (!region->empty() && region->getNumArguments() != 0)
      return emitOpError("has a region with arguments");
    if (failed(verifyFlow(*this, getYieldedTypes(*region), getResultTypes(),
                          "yielded values")))
      return failure();
  }
  return success();
}

LogicalResult WhileOp::verifyRegions() {
  TypeRange carried = getResultTypes();
  if (getYieldedTypes(getCond()).size() != 1)
    return emitOpError("needs one value from its condition");
  return success(
      succeeded(verifyFlow(*this, getOperandTypes(), carried, "operands")) &&
      succeeded(verifyFlow(*this, getCond().getArgumentTypes(), carried,
                           "condition arguments")) &&
      succeeded(verifyFlow(*this, getBody().getArgumentTypes(), carried,
                           "body arguments")) &&
      succeeded(verifyFlow(*this, getYieldedTypes(getBody()), carried,
                           "yielded values")));
}

} // namespace mlir::tosa_opt::tfl
