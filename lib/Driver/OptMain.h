//===- OptMain.h - mlir-opt's work, on a model in any form ------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_OPTMAIN_H
#define TOSA_OPT_DRIVER_OPTMAIN_H

#include "tosa-opt/Target/TFLite/Import.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace mlir::tosa_opt {

/// MlirOptMain for what openInput gives, with the shapes in `options`.
LogicalResult optimizeModel(raw_ostream &os,
                            std::unique_ptr<llvm::MemoryBuffer> file,
                            DialectRegistry &registry,
                            const MlirOptMainConfig &config,
                            const tflite::ImportOptions &options);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_OPTMAIN_H
