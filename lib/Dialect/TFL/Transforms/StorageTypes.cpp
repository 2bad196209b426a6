//===- StorageTypes.cpp - Quantized and complex types ---------------------===//

#include "Dialect/TFL/Transforms/Retype.h"

#include "Support/Constants.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_LOWERCOMPLEXTYPESPASS
#define GEN_PASS_DEF_STRIPQUANTTYPESPASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

static Value createCast(OpBuilder &builder, Value value, Type type) {
  return UnrealizedConversionCastOp::create(builder, value.getLoc(), type,
                                            value)
      .getResult(0);
}

/// Erases the casts that have lost their purpose.
static void eraseIdleCasts(Operation *root) {
  SmallVector<Operation *> casts;
  root->walk([&](Operation *op) {
    if (!isa<UnrealizedConversionCastOp, quant::StorageCastOp>(op) ||
        op->getNumOperands() != 1 || op->getNumResults() != 1)
      return;
    casts.push_back(op);
    Value source = op->getOperand(0);
    if (Operation *previous = source.getDefiningOp();
        previous && previous->getName() == op->getName() &&
        previous->getNumOperands() == 1 &&
        previous->getOperand(0).getType() == op->getResult(0).getType())
      source = previous->getOperand(0);
    if (source.getType() == op->getResult(0).getType())
      op->getResult(0).replaceAllUsesWith(source);
  });
  for (Operation *op : llvm::reverse(casts))
    if (op->use_empty())
      op->erase();
}

//===----------------------------------------------------------------------===//
// Quantized types
//===----------------------------------------------------------------------===//

static Type stripQuantization(Type type) {
  auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(type));
  if (!quantized)
    return type;
  Type storage = IntegerType::get(type.getContext(),
                                  quantized.getStorageTypeIntegralWidth());
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(storage) : storage;
}

static bool ignoresQuantization(Operation *op) {
  return !llvm::is_contained({"tfl", "tf", "quant", "quantfork"},
                             op->getName().getDialectNamespace());
}

static Value createStorageCast(OpBuilder &builder, Value value, Type type) {
  Type quantized = stripQuantization(type) == type ? value.getType() : type;
  if (!cast<quant::QuantizedType>(getElementTypeOrSelf(quantized))
           .getStorageType()
           .isSignlessInteger())
    return createCast(builder, value, type);
  return quant::StorageCastOp::create(builder, value.getLoc(), type, value);
}

/// Makes the values of a constant agree with its stripped result.
static void stripConstant(tosa::ConstOp op) {
  ElementsAttr values = op.getValues();
  Type element = getElementTypeOrSelf(op.getType());
  if (values.getElementType().isInteger(element.getIntOrFloatBitWidth()))
    op.setValuesAttr(
        reinterpretConstant(values, values.getShapedType().clone(element)));
}

namespace {
struct StripQuantTypesPass
    : impl::StripQuantTypesPassBase<StripQuantTypesPass> {
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (auto variable = dyn_cast<tosa::VariableOp>(op))
        variable.setType(stripQuantization(variable.getType()));
      auto function = dyn_cast<func::FuncOp>(op);
      if (!function)
        return;
      for (Operation *changed :
           retype(function,
                  {stripQuantization, ignoresQuantization, createStorageCast}))
        if (auto constant = dyn_cast<tosa::ConstOp>(changed))
          stripConstant(constant);
      eraseIdleCasts(function);
    });
  }
};
} // namespace

//===----------------------------------------------------------------------===//
// Complex types
//===----------------------------------------------------------------------===//

static Type splitComplex(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  auto complex = dyn_cast<ComplexType>(getElementTypeOrSelf(type));
  if (!tensor || !complex)
    return type;
  if (!tensor.hasRank())
    return tensor.clone(complex.getElementType());
  SmallVector<int64_t> shape(tensor.getShape());
  shape.push_back(2);
  return tensor.clone(shape, complex.getElementType());
}

static bool onlyPassesValuesOn(Operation *op) {
  return isa<func::FuncOp, func::CallOp, UnrealizedConversionCastOp>(op);
}

namespace {
struct LowerComplexTypesPass
    : impl::LowerComplexTypesPassBase<LowerComplexTypesPass> {
  void runOnOperation() override {
    getOperation()->walk([](func::FuncOp function) {
      retype(function, {splitComplex, onlyPassesValuesOn, createCast});
      eraseIdleCasts(function);
    });
  }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
