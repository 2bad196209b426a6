//===- KernelSet.h - Whose results to give ----------------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_KERNELSET_H
#define TOSA_OPT_SUPPORT_KERNELSET_H

#include "llvm/Support/CommandLine.h"

namespace mlir::tosa_opt {

/// The reference kernels of one runtime. What it lacks has the results of
/// LiteRT 1.2, or else of LiteRT 2.4.
enum class KernelSet { LiteRT12, LiteRT24, TFLiteMicro };

namespace internal {
/// The values of the option `kernels`.
inline llvm::cl::ValuesClass getKernelSetValues() {
  return llvm::cl::values(
      clEnumValN(KernelSet::LiteRT12, "litert-1.2", "LiteRT 1.2"),
      clEnumValN(KernelSet::LiteRT24, "litert-2.4", "LiteRT 2.4"),
      clEnumValN(KernelSet::TFLiteMicro, "tflite-micro", "TFLite Micro"));
}
} // namespace internal

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_KERNELSET_H
