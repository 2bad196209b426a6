//===- VerifyParsed.cpp - Check what MLIR's readers let through -----------===//

#include "Driver/VerifyParsed.h"

#include "Support/Constants.h"
#include "Support/TosaChecks.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

namespace mlir::tosa_opt {

/// Whether `attr` has as many bytes as its type says.
static bool isWhole(DenseIntOrFPElementsAttr attr) {
  ShapedType type = attr.getType();
  Type element = type.getElementType();
  if (auto complex = dyn_cast<ComplexType>(element))
    element = complex.getElementType();
  bool isSplat;
  return type.hasStaticShape() && element.isIntOrIndexOrFloat() &&
         DenseElementsAttr::isValidRawBuffer(type, attr.getRawData(), isSplat);
}

/// A damaged type or attribute cannot be printed, so the error only says where.
static LogicalResult verifyStoredValues(Operation *root) {
  Location loc = root->getLoc();
  auto error = [&] { return emitError(loc, "the bytecode is damaged: "); };
  AttrTypeWalker walker;
  walker.addWalk([&](DenseIntOrFPElementsAttr attr) -> WalkResult {
    if (!isWhole(attr))
      return error() << "a constant's data does not have the size of its type";
    return success();
  });
  walker.addWalk([&](DenseArrayAttr attr) -> WalkResult {
    return DenseArrayAttr::verify(error, attr.getElementType(), attr.getSize(),
                                  attr.getRawData());
  });
  walker.addWalk([&](RankedTensorType type) -> WalkResult {
    return RankedTensorType::verify(error, type.getShape(),
                                    type.getElementType(), type.getEncoding());
  });
  walker.addWalk([&](quant::UniformQuantizedType q) -> WalkResult {
    return quant::UniformQuantizedType::verifyInvariants(
        error, q.getFlags(), q.getStorageType(), q.getExpressedType(),
        q.getScale(), q.getZeroPoint(), q.getStorageTypeMin(),
        q.getStorageTypeMax());
  });
  walker.addWalk([&](quant::UniformQuantizedPerAxisType q) -> WalkResult {
    return quant::UniformQuantizedPerAxisType::verifyInvariants(
        error, q.getFlags(), q.getStorageType(), q.getExpressedType(),
        q.getScales(), q.getZeroPoints(), q.getQuantizedDimension(),
        q.getStorageTypeMin(), q.getStorageTypeMax());
  });

  auto isDamaged = [&](auto value) {
    return walker.walk(value).wasInterrupted();
  };
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    loc = op->getLoc();
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (llvm::any_of(block.getArgumentTypes(), isDamaged))
          return failure();
    return failure(llvm::any_of(op->getResultTypes(), isDamaged) ||
                   isDamaged(op->getAttrDictionary()));
  });
  return failure(result.wasInterrupted());
}

/// TOSA's verifiers abort on a zero point or a shift that is a resource.
static LogicalResult inlineSingleValues(Operation *root) {
  WalkResult result = root->walk([](tosa::ConstOp op) -> WalkResult {
    auto data =
        dyn_cast_or_null<DenseResourceElementsAttr>(op.getProperties().values);
    if (!data || !data.getType().hasStaticShape() || data.size() != 1)
      return success();
    if (!isReadable(data) || isa<ComplexType>(data.getElementType()))
      return emitError(op.getLoc(), "the data of this constant cannot be read");
    op.setValuesAttr(copyStrided(
        data, data.getType().getShape(),
        SmallVector<int64_t>(data.getType().getRank(), 1), /*offset=*/0));
    return success();
  });
  return failure(result.wasInterrupted());
}

/// The verifier of a clamp crashes on any quantized type but the plainest.
static bool isClampOfManyScales(Operation *op) {
  auto hasManyScales = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return isa<quant::QuantizedType>(element) &&
           !isa<quant::UniformQuantizedType>(element);
  };
  return isa<tosa::ClampOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), hasManyScales) ||
          llvm::any_of(op->getResultTypes(), hasManyScales));
}

static LogicalResult verifyBeforeTosaDoes(Operation *root) {
  WalkResult result = root->walk([](Operation *op) -> WalkResult {
    if (isClampOfManyScales(op))
      return emitError(op->getLoc(),
                       "'tosa.clamp' needs a tensor of one scale");
    if (StringRef problem = explainLostAttribute(op); !problem.empty())
      return emitError(op->getLoc())
             << "'" << op->getName() << "': " << problem;
    return success();
  });
  return failure(result.wasInterrupted());
}

LogicalResult verifyParsed(Operation *root, bool wasBytecode) {
  return failure((wasBytecode && failed(verifyStoredValues(root))) ||
                 failed(inlineSingleValues(root)) ||
                 failed(verifyBeforeTosaDoes(root)) || failed(verify(root)));
}

} // namespace mlir::tosa_opt
