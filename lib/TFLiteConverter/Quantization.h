//===- Quantization.h - What the options of quantization ask ----*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_QUANTIZATION_H
#define TOSA_OPT_TFLITECONVERTER_QUANTIZATION_H

#include "tosa-opt/TFLiteConverter/Convert.h"

namespace mlir::tosa_opt::converter {

inline bool isQuantized(tfl::TensorKind kind) {
  return kind != tfl::TensorKind::Inferred && kind != tfl::TensorKind::Float;
}

/// Resolves the options that bear on each other. After this the inference type
/// is quantized just if the activations are to be.
LogicalResult settleQuantization(ConvertOptions &options, Location loc);

/// Quantizes the weights of `module`, or its activations too. Fills `report` if
/// the options ask for one.
LogicalResult quantizeModel(ModuleOp module, const ConvertOptions &options,
                            std::string &report);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_QUANTIZATION_H
