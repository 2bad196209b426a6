//===- BuiltinInfo.cpp - What an op's definition says ---------------------===//

#include "Dialect/TFL/IR/BuiltinInfo.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

const BuiltinInfo *findBuiltinInfo(Operation *op) {
  auto builtin = dyn_cast<BuiltinOpInterface>(op);
  return builtin ? &builtin.getBuiltinInfo() : nullptr;
}

bool onlyMovesData(Operation *op) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  return info && info->quantization.movesData;
}

bool onlyChangesShape(Operation *op) {
  return isa<ExpandDimsOp, ReshapeOp, SqueezeOp>(op);
}

} // namespace mlir::tosa_opt::tfl
