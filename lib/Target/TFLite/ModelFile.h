//===- ModelFile.h - A verified .tflite file --------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_MODELFILE_H
#define TOSA_OPT_TARGET_TFLITE_MODELFILE_H

#include "Target/TFLite/Schema.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt::tflite {

/// A file whose tables, vectors and strings all lie within it, apart from the
/// fields of options tables. The indices and sizes in it may still be false.
/// Each function that can fail emits an error at the given location.
class ModelFile {
public:
  static FailureOr<ModelFile> open(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                   StringRef folder, Location loc);

  const schema::Model &getModel() const;
  StringRef getContents() const { return buffer->getBuffer(); }
  flatbuffers::Verifier makeVerifier() const;

  /// The `size` bytes at `offset` in the file.
  FailureOr<StringRef> getRange(uint64_t offset, uint64_t size,
                                Location loc) const;
  /// The contents of a buffer, in the flatbuffer or after it.
  FailureOr<StringRef> getBuffer(uint32_t index, Location loc) const;

  /// The data of a tensor, in this file or in one beside it.
  FailureOr<StringRef> getData(const schema::Tensor &tensor, Location loc);

  /// A view of `bytes` that keeps the file alive, or a copy if they are not
  /// aligned for elements of this size.
  AsmResourceBlob makeBlob(StringRef bytes, size_t elementSize) const;

  /// Accounts for memory that the import takes. A file can refer to one of its
  /// parts many times, so only this keeps the cost in proportion to its size.
  LogicalResult charge(uint64_t bytes, Location loc);

private:
  explicit ModelFile(std::unique_ptr<llvm::MemoryBuffer> buffer);

  FailureOr<StringRef> openGroup(uint32_t index, Location loc);

  std::shared_ptr<llvm::MemoryBuffer> buffer;
  std::string folder;
  DenseMap<int64_t, const schema::ExternalBuffer *> externalBuffers;
  /// The files beside the model, by their real paths.
  llvm::StringMap<std::shared_ptr<llvm::MemoryBuffer>> groups;
  uint64_t budget;
};

/// Element `index` of `tables`, or null after an error about the `what`.
template <typename T>
const T *lookUp(const TableVector<T> *tables, int64_t index, StringRef what,
                Location loc) {
  if (index >= 0 && static_cast<size_t>(index) < getSize(tables))
    return tables->Get(index);
  emitError(loc) << what << " index " << index << " is out of range: there are "
                 << getSize(tables);
  return nullptr;
}

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_MODELFILE_H
