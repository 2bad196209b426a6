//===- ModelFile.cpp - A verified .tflite file ----------------------------===//

#include "Target/TFLite/ModelFile.h"

#include "tosa-opt/Target/TFLite/Import.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::tflite {

static constexpr size_t kAlignment = 16;

/// An import may take this much, plus so many times the size of the file.
static constexpr uint64_t kBaseBudget = uint64_t{16} << 20;
static constexpr uint64_t kBudgetPerByte = 16;

bool isModel(StringRef bytes) {
  // The identifier follows the offset of the root table. That is below 2^31,
  // and in practice so small that its last byte is no character of a text.
  return bytes.substr(4, 4) == schema::ModelIdentifier() &&
         !llvm::all_of(bytes.take_front(4), llvm::isPrint);
}

ModelFile::ModelFile(std::unique_ptr<llvm::MemoryBuffer> buffer)
    : buffer(std::move(buffer)),
      budget(kBaseBudget + kBudgetPerByte * getContents().size()) {}

FailureOr<ModelFile> ModelFile::open(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                     Location loc) {
  if (!isModel(buffer->getBuffer()))
    return emitError(loc, "this is not a .tflite model: it lacks the "
                          "identifier \"TFL3\" at byte 4");
  if (!llvm::isAddrAligned(llvm::Align(kAlignment), buffer->getBufferStart()))
    buffer = llvm::MemoryBuffer::getMemBufferCopy(buffer->getBuffer());

  ModelFile file(std::move(buffer));
  flatbuffers::Verifier verifier = file.makeVerifier();
  if (!schema::VerifyModelBuffer(verifier))
    return emitError(loc, "the model is truncated or damaged: its ")
           << file.getContents().size() << " bytes are not a valid flatbuffer";
  if (uint32_t version = file.getModel().version(); version != kSchemaVersion)
    return emitError(loc, "the model has schema version ")
           << version << ", and only version " << kSchemaVersion << " is known";
  return file;
}

const schema::Model &ModelFile::getModel() const {
  return *schema::GetModel(buffer->getBufferStart());
}

flatbuffers::Verifier ModelFile::makeVerifier() const {
  // Only weights lie past the reach of a flatbuffer's offsets.
  size_t size =
      std::min<size_t>(getContents().size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  // A table that is referred to once takes at least four bytes.
  return flatbuffers::Verifier(getContents().bytes_begin(), size,
                               /*max_depth=*/16, /*max_tables=*/size / 4);
}

FailureOr<StringRef> ModelFile::getRange(uint64_t offset, uint64_t size,
                                         Location loc) const {
  StringRef contents = getContents();
  if (offset > contents.size() || size > contents.size() - offset)
    return emitError(loc, "the model is truncated or damaged: it refers to ")
           << size << " bytes at offset " << offset << " of a file of "
           << contents.size();
  return contents.substr(offset, size);
}

FailureOr<StringRef> ModelFile::getBuffer(uint32_t index, Location loc) const {
  // Buffer 0 stands for no data, even in a model that has no buffers.
  if (index == 0)
    return StringRef();
  const schema::Buffer *table =
      lookUp(getModel().buffers(), index, "buffer", loc);
  if (!table)
    return failure();
  if (table->offset() > 1)
    return getRange(table->offset(), table->size(), loc);
  return getBytes(table->data());
}

AsmResourceBlob ModelFile::makeBlob(StringRef bytes, size_t elementSize) const {
  ArrayRef<char> data(bytes.data(), bytes.size());
  size_t alignment = llvm::MinAlign(
      kAlignment, static_cast<size_t>(bytes.data() - buffer->getBufferStart()));
  if (alignment < elementSize)
    return HeapAsmResourceBlob::allocateAndCopyWithAlign(data, kAlignment);
  return UnmanagedAsmResourceBlob::allocateWithAlign(
      data, alignment, [owner = buffer](void *, size_t, size_t) {});
}

LogicalResult ModelFile::charge(uint64_t bytes, Location loc) {
  if (bytes > budget)
    return emitError(loc, "the model refers to its own parts so often that it "
                          "would grow past the limit of ")
           << kBudgetPerByte << " times its size plus " << (kBaseBudget >> 20)
           << " MiB";
  budget -= bytes;
  return success();
}

} // namespace mlir::tosa_opt::tflite
