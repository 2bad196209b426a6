//===- TFLBuilder.cpp - Replace a tfl op by others ------------------------===//

#include "Dialect/TFL/IR/TFLBuilder.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tfl {

Dims getDims(Value value) {
  return getRankedShape(value.getType()).value_or(Dims());
}

TFLBuilder::TFLBuilder(RewriterBase &rewriter, Operation *op)
    : rewriter(rewriter), op(op) {
  rewriter.setInsertionPoint(op);
}

TFLBuilder::~TFLBuilder() {
  for (Operation *made : llvm::reverse(built))
    if (made->use_empty())
      rewriter.eraseOp(made);
}

bool TFLBuilder::require(bool condition, const Twine &message) {
  if (!condition && error.empty())
    error = message.str();
  return condition;
}

LogicalResult TFLBuilder::replace(ValueRange results) {
  if (!error.empty())
    return failure();
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
    if (getElementTypeOrSelf(result) != getElementTypeOrSelf(type) ||
        failed(verifyCompatibleShape(result.getType(), type))) {
      error =
          llvm::formatv("has the result type {0}, but its operands give {1}",
                        type, result.getType());
      return failure();
    }
  // The users keep the types that they have.
  SmallVector<Value> replacements(results);
  for (auto [value, type] :
       llvm::zip_equal(replacements, op->getResultTypes())) {
    if (value.getType() == type)
      continue;
    if (!llvm::is_contained(built, value.getDefiningOp()))
      value = make<CastOp>(value);
    value.setType(type);
  }
  rewriter.replaceOp(op, replacements);
  return success();
}

Value TFLBuilder::make(StringRef name, ValueRange operands,
                       ArrayRef<NamedAttribute> attributes, Type element) {
  if (!element)
    element = getElementTypeOrSelf(operands.front());
  Operation *made = rewriter.create(
      OperationState(op->getLoc(), name, operands,
                     UnrankedTensorType::get(element), attributes));
  built.push_back(made);
  ShapeQuery query(made);
  bool isValid = succeeded(query.run());
  if (require(isValid, query.getError()) && query.getResult(0))
    made->getResult(0).setType(
        RankedTensorType::get(*query.getResult(0), element));
  return made->getResult(0);
}

NamedAttribute TFLBuilder::option(StringRef name, int64_t value) {
  require(llvm::isInt<32>(value), "has an attribute that is out of range");
  return rewriter.getNamedAttr(
      name, rewriter.getI32IntegerAttr(static_cast<int32_t>(value)));
}

NamedAttribute TFLBuilder::option(StringRef name, StringRef value) {
  return rewriter.getNamedAttr(name, rewriter.getStringAttr(value));
}

Value TFLBuilder::ints(ArrayRef<int64_t> values) {
  return ints(values, static_cast<int64_t>(values.size()));
}

Value TFLBuilder::ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape) {
  auto type = RankedTensorType::get(shape, rewriter.getI32Type());
  ElementsAttr elements = makeIntConstant(type, [&](int64_t i) {
    int64_t value = values[i] == kUnknown ? -1 : values[i];
    require(llvm::isInt<32>(value), "has an attribute that is out of range");
    return value;
  });
  return constant(type.getElementType(), elements);
}

Value TFLBuilder::constant(Type element, ElementsAttr elements) {
  Value value =
      createConstant(rewriter, op->getLoc(),
                     elements.getShapedType().clone(element), elements);
  built.push_back(value.getDefiningOp());
  return value;
}

Value TFLBuilder::splat(Type element, double value, ArrayRef<int64_t> shape) {
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  auto type = RankedTensorType::get(
      shape, quantized ? quantized.getStorageType() : element);
  return constant(element,
                  isa<FloatType>(element)
                      ? makeFloatConstant(type, [&](int64_t) { return value; })
                      : makeIntConstant(type, [&](int64_t) {
                          return static_cast<int64_t>(value);
                        }));
}

Value TFLBuilder::none() {
  built.push_back(NoValueOp::create(
      rewriter, op->getLoc(), rewriter.getNoneType(), rewriter.getUnitAttr()));
  return built.back()->getResult(0);
}

Value TFLBuilder::reshape(Value x, ArrayRef<int64_t> shape) {
  if (getRankedShape(x.getType()) == Dims(shape))
    return x;
  return make<ReshapeOp>({x, ints(shape)});
}

Value TFLBuilder::transpose(Value x, ArrayRef<int64_t> permutation) {
  if (llvm::equal(permutation, llvm::seq<int64_t>(getDims(x).size())))
    return x;
  return make<TransposeOp>({x, ints(permutation)});
}

Value TFLBuilder::slice(Value x, ArrayRef<int64_t> begin,
                        ArrayRef<int64_t> size) {
  if (ArrayRef(getDims(x)) == size &&
      llvm::all_of(begin, [](int64_t start) { return start == 0; }))
    return x;
  return make<SliceOp>({x, ints(begin), ints(size)});
}

} // namespace mlir::tosa_opt::tfl
