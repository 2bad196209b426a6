//===- TFLOps.td - All tfl ops -----------------------------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLOPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLOPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLBase.td"
include "tosa-opt/Dialect/TFL/IR/TFLElementwiseOps.td"
include "tosa-opt/Dialect/TFL/IR/TFLLayerOps.td"
include "tosa-opt/Dialect/TFL/IR/TFLLayoutOps.td"
include "tosa-opt/Dialect/TFL/IR/TFLProgramOps.td"
include "tosa-opt/Dialect/TFL/IR/TFLRecurrentOps.td"
include "tosa-opt/Dialect/TFL/IR/TFLStableHLOOps.td"

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLOPS_TD
