//===- Kernels.h - What LiteRT's runtime can run ----------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_KERNELS_H
#define TOSA_OPT_TARGET_TFLITE_KERNELS_H

#include "tosa-opt/Support/KernelSet.h"

#include "mlir/IR/Operation.h"

#include <string>

namespace mlir::tosa_opt::tflite {

/// Whether `name` is that of a builtin operator, as "CONV_2D".
bool isBuiltinName(StringRef name);

/// Whether `op` only changes what is known of a shape, and so is no operator.
bool isShapeCast(Operation *op);

/// Whether `op` broadcasts its operands in a way that its kernel cannot.
bool needsEqualShapes(Operation *op, KernelSet kernels = KernelSet::LiteRT12);

/// Why a runtime cannot run the builtin op `op`, or "" if it can.
std::string findKernelProblem(Operation *op, KernelSet kernels);

/// The version of its operator that `op` needs: the first that had its types
/// and options. A runtime that is too old then refuses the file by that number.
int getOperatorVersion(Operation *op);

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_KERNELS_H
