//===- TFLOps.cpp - Syntax, constants and state of tfl ops ----------------===//

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "Dialect/TFL/IR/Operands.h"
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

/// MLIR merges the constants that fold to equal attributes, and computes with
/// their elements. So a state folds to its own address.
template <typename OpT>
static OpFoldResult foldConstant(OpT op) {
  if (isStateTensor(op))
    return OpaqueLoc::get(op.getOperation(), op.getContext());
  return op.getValue();
}

OpFoldResult ConstOp::fold(FoldAdaptor) { return foldConstant(*this); }
OpFoldResult QConstOp::fold(FoldAdaptor) { return foldConstant(*this); }
OpFoldResult NoValueOp::fold(FoldAdaptor) {
  return UnitAttr::get(getContext());
}

Operation *TFLDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                           Type type, Location loc) {
  if (isa<NoneType>(type) && isa<UnitAttr>(value))
    return NoValueOp::create(builder, loc, type, cast<UnitAttr>(value));
  if (!isa<TensorType>(type) || !isa<ElementsAttr>(value))
    return nullptr;
  return createConstant(builder, loc, cast<ShapedType>(type),
                        cast<ElementsAttr>(value))
      .getDefiningOp();
}

//===----------------------------------------------------------------------===//
// State
//===----------------------------------------------------------------------===//

static void getConstantEffects(OpResult result, detail::Effects &effects) {
  if (isStateTensor(result))
    effects.emplace_back(MemoryEffects::Allocate::get(), result);
}

void ConstOp::getEffects(detail::Effects &effects) {
  getConstantEffects((*this)->getResult(0), effects);
}
void QConstOp::getEffects(detail::Effects &effects) {
  getConstantEffects((*this)->getResult(0), effects);
}

void detail::getStateEffects(Operation *op, Effects &effects) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isStateTensor(operand.get()))
      continue;
    effects.emplace_back(MemoryEffects::Read::get(), &operand);
    if (isState(operand))
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
  }
}

void CallOnceOp::populateInherentAttrs(MLIRContext *context,
                                       Properties &properties,
                                       NamedAttrList &attributes) {
  populateInherentAttrs(context, std::as_const(properties), attributes);
  if (StringAttr name = properties.session_init_function)
    attributes.set(kInitFunctionSymbol, FlatSymbolRefAttr::get(name));
}

} // namespace mlir::tosa_opt::tfl
