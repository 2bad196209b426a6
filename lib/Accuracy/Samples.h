//===- Samples.h - Representative data --------------------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_SAMPLES_H
#define TOSA_OPT_TFLITECONVERTER_SAMPLES_H

#include "Runner/Array.h"

#include <string>
#include <vector>

namespace mlir::tosa_opt::converter {

/// The .npy and .npz files in `folder`, in the order of their names.
llvm::Expected<std::vector<std::string>> listSampleFiles(StringRef folder);

/// The array for each input in one such file. An input may go by several names.
llvm::Expected<std::vector<Array>>
readSampleFile(StringRef path, ArrayRef<SmallVector<StringRef>> inputNames,
               MLIRContext *context);

/// The samples of `shape` in an array that has that shape, or lacks its leading
/// 1, or holds several along its first dimension. Any other array is returned
/// as it is, for the caller to refuse.
llvm::Expected<std::vector<Array>> splitSamples(Array array,
                                                ArrayRef<int64_t> shape);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_SAMPLES_H
