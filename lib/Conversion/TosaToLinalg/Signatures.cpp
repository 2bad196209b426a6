//===- Signatures.cpp - Storage types around the TOSA ops -----------------===//

#include "Conversion/TosaToLinalg/Signatures.h"

#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Support/Boundary.h"
#include "tosa-opt/Conversion/TosaToLinalg.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::tosa_opt {

/// Converts between a tensor's type and its storage type, in either direction.
static Value materialize(LinalgBuilder &b, Value tensor, TensorType type) {
  auto relabel = [&](Value value, Type element) {
    Type target = cast<TensorType>(value.getType()).clone(element);
    return value.getType() == target
               ? value
               : UnrealizedConversionCastOp::create(b, target, value)
                     .getResult(0);
  };
  Type from = getNumberType(tensor.getType()), to = getNumberType(type);
  if (type.hasRank() && from.isInteger() && to.isInteger() &&
      from.getIntOrFloatBitWidth() != to.getIntOrFloatBitWidth())
    tensor = b.convertAll(
        relabel(tensor, b.getIntegerType(from.getIntOrFloatBitWidth())),
        b.getIntegerType(to.getIntOrFloatBitWidth()), from.isUnsignedInteger());
  return relabel(tensor, type.getElementType());
}

void populateTosaToLinalgTypeConversions(TypeConverter &converter) {
  converter.addConversion([](Type type) { return type; });
  converter.addConversion(
      [](TensorType type) -> Type { return type.clone(getStorageType(type)); });
  auto convert = [](OpBuilder &builder, TensorType type, ValueRange inputs,
                    Location loc) {
    LoweringState state;
    LinalgBuilder b(loc, builder, state);
    return materialize(b, inputs.front(), type);
  };
  converter.addSourceMaterialization(convert);
  converter.addTargetMaterialization(convert);
}

namespace {
struct CastPattern : OpConversionPattern<tensor::CastOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(tensor::CastOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<tensor::CastOp>(
        op, getTypeConverter()->convertType(op.getType()), adaptor.getSource());
    return success();
  }
};
} // namespace

void populateSignatureConversion(const TypeConverter &converter,
                                 RewritePatternSet &patterns,
                                 ConversionTarget &target) {
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                 converter);
  populateCallOpTypeConversionPattern(patterns, converter);
  populateReturnOpTypeConversionPattern(patterns, converter);
  patterns.add<CastPattern>(converter, patterns.getContext());
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
    return converter.isSignatureLegal(op.getFunctionType());
  });
  target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp, tensor::CastOp>(
      [&](Operation *op) { return converter.isLegal(op); });
}

/// The type to record for an argument or result, if there is one to record.
static TypeAttr getUnsignedType(Type type, DictionaryAttr attrs) {
  if (!isa<TensorType>(type) || !getNumberType(type).isUnsignedInteger() ||
      (attrs && attrs.contains(boundary::kElementType)))
    return {};
  return TypeAttr::get(getNumberType(type));
}

void noteUnsignedTypes(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>()) {
    for (auto [i, type] : llvm::enumerate(function.getArgumentTypes()))
      if (TypeAttr noted = getUnsignedType(type, function.getArgAttrDict(i)))
        function.setArgAttr(i, boundary::kElementType, noted);
    for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
      if (TypeAttr noted = getUnsignedType(type, function.getResultAttrDict(i)))
        function.setResultAttr(i, boundary::kElementType, noted);
  }
}

} // namespace mlir::tosa_opt
