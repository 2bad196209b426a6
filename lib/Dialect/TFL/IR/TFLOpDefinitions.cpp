//===- TFLOpDefinitions.cpp - The generated op classes --------------------===//

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/Kernels.h"
#include "Dialect/TFL/IR/ShapeRules.h"

#include "mlir/IR/Builders.h"

#include <array>

#define GET_OP_CLASSES
#include "tosa-opt/Dialect/TFL/IR/TFLOps.cpp.inc"

void mlir::tosa_opt::tfl::TFLDialect::registerOperations() {
  addOperations<
#define GET_OP_LIST
#include "tosa-opt/Dialect/TFL/IR/TFLOps.cpp.inc"
      >();
}
