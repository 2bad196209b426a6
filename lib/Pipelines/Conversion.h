//===- Conversion.h - Options with a target's defaults ----------*- C++ -*-===//

#ifndef TOSA_OPT_PIPELINES_CONVERSION_H
#define TOSA_OPT_PIPELINES_CONVERSION_H

#include "Devices/Lookup.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

namespace mlir::tosa_opt {

/// What `options` ask for. Where they are silent, a built-in target has its own
/// defaults.
devices::Conversion getConversion(const TFLToTosaPipelineOptions &options);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_PIPELINES_CONVERSION_H
