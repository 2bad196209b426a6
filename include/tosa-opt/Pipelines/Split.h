//===- Split.h - A model as files for a device and a CPU --------*- C++ -*-===//

#ifndef TOSA_OPT_PIPELINES_SPLIT_H
#define TOSA_OPT_PIPELINES_SPLIT_H

#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"
#include "tosa-opt/Target/TFLite/Export.h"

namespace mlir::tosa_opt {

/// Divides a model of one signature for `options.target`, as `tfl-partition`
/// does, and changes `module` on the way. Writes into `folder` the device's
/// parts as `partN.tosa`, the others as `partN.tflite`, and `plan.json`. After
/// a diagnostic, it has written nothing.
LogicalResult splitForTarget(ModuleOp module,
                             const TFLToTosaPipelineOptions &options,
                             StringRef folder,
                             const tflite::ExportOptions &forCPU = {});

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_PIPELINES_SPLIT_H
