//===- InitAll.cpp - Register all of tosa-opt -----------------------------===//

#include "tosa-opt/InitAll.h"

#include "Dialect/TF/IR/ExportDialects.h"
#include "Dialect/TFL/IR/QuantForkDialect.h"
#include "tosa-opt/Conversion/TFToTFL.h"
#include "tosa-opt/Conversion/TFToTosa.h"
#include "tosa-opt/Conversion/TosaToLinalg.h"
#include "tosa-opt/Devices/Passes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h"
#include "tosa-opt/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::tosa_opt {

void registerDialects(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, func::FuncDialect, quant::QuantDialect,
                  tf::TFDialect, tf::TFExecutorDialect, tf::TFSavedModelDialect,
                  tf::TFTypeDialect, tfl::QuantForkDialect, tfl::TFLDialect,
                  tosa::TosaDialect>();
  func::registerInlinerExtension(registry);
}

void internal::registerPassesUpToLinalg() {
  converter::registerConverterPasses();
  tfl::registerTFLPasses();
  tfl::registerQuantizationPasses();
  registerLegalizeTFLPass();
  registerPass(createLegalizeTFLStatefulTensorsPass);
  registerTargetingPasses();
  registerTFLToTosaPipeline();
  registerLegalizeTFPasses();
  registerTFToTFLPasses();
  registerTosaLowerToLinalgPipeline();
  registerTosaTransformPasses();
}

} // namespace mlir::tosa_opt
