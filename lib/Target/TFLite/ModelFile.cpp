//===- ModelFile.cpp - A verified .tflite file ----------------------------===//

#include "Target/TFLite/ModelFile.h"

#include "Support/WatchedFiles.h"
#include "tosa-opt/Target/TFLite/Import.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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
                                     StringRef folder, Location loc) {
  if (!isModel(buffer->getBuffer()))
    return emitError(loc, "this is not a .tflite model: it lacks the "
                          "identifier \"TFL3\" at byte 4");
  // An archive aligns a model only as its offsets need.
  if (!llvm::isAddrAligned(llvm::Align(4), buffer->getBufferStart()))
    buffer = llvm::MemoryBuffer::getMemBufferCopy(buffer->getBuffer());

  ModelFile file(std::move(buffer));
  flatbuffers::Verifier verifier = file.makeVerifier();
  if (!schema::VerifyModelBuffer(verifier))
    return emitError(loc, "the model is truncated or damaged: its ")
           << file.getContents().size() << " bytes are not a valid flatbuffer";
  if (uint32_t version = file.getModel().version(); version != kSchemaVersion)
    return emitError(loc, "the model has schema version ")
           << version << ", and only version " << kSchemaVersion << " is known";
  file.folder = folder;
  for (const auto *external : getTables(file.getModel().external_buffers()))
    file.externalBuffers.try_emplace(external->id(), external);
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

FailureOr<StringRef> ModelFile::openGroup(uint32_t index, Location loc) {
  namespace fs = llvm::sys::fs;
  namespace path = llvm::sys::path;
  const auto *group = lookUp(getModel().external_buffer_groups(), index,
                             "external buffer group", loc);
  if (!group)
    return failure();
  StringRef name = getBytes(group->name());
  auto refuse = [&](const Twine &reason) {
    return emitError(loc, "cannot read the external buffer '")
           << name << "': " << reason;
  };
  if (folder.empty())
    return refuse("the model's folder is not known");
  constexpr StringLiteral kOutside = "it is not a file in the model's folder";
  if (path::has_root_path(name) || name.contains('\0') ||
      llvm::is_contained(llvm::make_range(path::begin(name), path::end(name)),
                         ".."))
    return refuse(kOutside);
  SmallString<128> root, real;
  std::error_code code = fs::real_path(folder, root);
  if (code || (code = fs::real_path(root + "/" + name, real)))
    return refuse(code.message());
  // A symbolic link may lead anywhere.
  if (std::mismatch(path::begin(root), path::end(root), path::begin(real),
                    path::end(real))
              .first != path::end(root) ||
      !fs::is_regular_file(real))
    return refuse(kOutside);

  std::shared_ptr<llvm::MemoryBuffer> &file = groups[real];
  if (!file) {
    auto opened = llvm::MemoryBuffer::getFile(real, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
    if (!opened)
      return refuse(opened.getError().message());
    watchFile(**opened);
    file = std::move(*opened);
    budget += kBudgetPerByte * file->getBufferSize();
  }
  return file->getBuffer();
}

FailureOr<StringRef> ModelFile::getData(const schema::Tensor &tensor,
                                        Location loc) {
  if (tensor.external_buffer() == 0)
    return getBuffer(tensor.buffer(), loc);
  const schema::ExternalBuffer *external =
      externalBuffers.lookup(tensor.external_buffer());
  if (!external)
    return emitError(loc, "no external buffer has the id ")
           << tensor.external_buffer();
  if (StringRef packing = getBytes(external->packing());
      !packing.empty() && packing != "unpacked")
    return emitError(loc, "the packing '")
           << packing << "' of an external buffer is not supported";
  FailureOr<StringRef> group = openGroup(external->group(), loc);
  if (failed(group))
    return failure();
  StringRef bytes = group->substr(external->offset(), external->length());
  if (bytes.size() != external->length())
    return emitError(loc, "an external buffer is truncated: it has ")
           << external->length() << " bytes at offset " << external->offset()
           << " of a file of " << group->size();
  return bytes;
}

AsmResourceBlob ModelFile::makeBlob(StringRef bytes, size_t elementSize) const {
  std::shared_ptr<llvm::MemoryBuffer> owner = buffer;
  for (const auto &[path, file] : groups)
    if (file && bytes.begin() >= file->getBufferStart() &&
        bytes.end() <= file->getBufferEnd())
      owner = file;
  ArrayRef<char> data(bytes.data(), bytes.size());
  size_t alignment =
      llvm::MinAlign(kAlignment, reinterpret_cast<uintptr_t>(bytes.data()));
  if (alignment < elementSize)
    return HeapAsmResourceBlob::allocateAndCopyWithAlign(data, kAlignment);
  return UnmanagedAsmResourceBlob::allocateWithAlign(
      data, alignment, [owner](void *, size_t, size_t) {});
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
