//===- Samples.h - Inputs to measure a model on -----------------*- C++ -*-===//

#ifndef TOSA_OPT_ACCURACY_SAMPLES_H
#define TOSA_OPT_ACCURACY_SAMPLES_H

#include "Accuracy/Reals.h"
#include "tosa-opt/Target/TFLite/Import.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::accuracy {

/// The public functions of `module`, with its entry first.
SmallVector<func::FuncOp> getSignatures(ModuleOp module);
/// What a user calls `function`.
StringRef getSignatureKey(func::FuncOp function);

/// What `numpy.savez` calls so many arrays that have no names.
std::vector<std::string> getPositionalNames(size_t count);

/// The inputs of one call.
struct Sample {
  /// An index into the signatures.
  size_t signature;
  Arrays inputs;
};

/// The .npy and .npz files in a folder. A file in a subfolder with the key of a
/// signature is for that one, and any other for each signature that it fits.
class SampleSet {
public:
  static llvm::Expected<SampleSet> open(StringRef folder,
                                        ArrayRef<func::FuncOp> signatures);

  /// Reads the files in the order of their names. `onProgress` is told of each
  /// that is done, and of their number.
  llvm::Error forEach(function_ref<llvm::Error(const Sample &)> visit,
                      function_ref<void(size_t, size_t)> onProgress = {}) const;

private:
  struct File {
    std::string path;
    std::optional<size_t> signature;
  };

  llvm::Error addFolder(const Twine &folder, std::optional<size_t> signature);
  llvm::Expected<std::vector<Sample>> read(const File &file) const;

  SmallVector<func::FuncOp> signatures;
  std::vector<File> files;
};

/// Whether the samples in `folder` fit the .tflite `model` only if the sizes
/// that it says may change are left open.
bool needsOpenSizes(llvm::MemoryBufferRef model, tflite::ImportOptions options,
                    StringRef folder);

} // namespace mlir::tosa_opt::accuracy

#endif // TOSA_OPT_ACCURACY_SAMPLES_H
