//===- Fields.cpp - Verified reading of a .tosa file ----------------------===//

#include "Target/TOSA/Fields.h"

namespace mlir::tosa_opt::tosa_file {

/// What one table or string is taken to cost, besides its contents.
static constexpr uint64_t kBytesPerEntry = 16;

InputFile::InputFile(std::unique_ptr<llvm::MemoryBuffer> file)
    : buffer(std::move(file)),
      verifier(buffer->getBuffer().bytes_begin(),
               std::min<size_t>(buffer->getBufferSize(), INT32_MAX - 1),
               /*max_depth=*/2, /*max_tables=*/UINT32_MAX),
      budget(16 * buffer->getBufferSize() + (16 << 20)) {}

Fields InputFile::getRoot() {
  return {*this, check(verifier.VerifyOffset(0) != 0)
                     ? flatbuffers::GetRoot<flatbuffers::Table>(
                           buffer->getBufferStart())
                     : nullptr};
}

bool InputFile::check(bool isValid) {
  if (!isValid && isSound())
    damage =
        "the .tosa file is truncated or damaged: it is not a valid flatbuffer";
  return isSound();
}

bool InputFile::charge(uint64_t bytes) {
  if (bytes > budget && isSound())
    damage = "the .tosa file refers to its own parts so often that it would "
             "grow past the limit "
             "of 16 times its size plus 16 MiB";
  budget -= std::min(bytes, budget);
  return isSound();
}

LogicalResult InputFile::reject(Location loc, const Twine &reason) const {
  return emitError(loc, isSound() ? reason.str() : damage.str());
}

Fields::Fields(InputFile &file, const flatbuffers::Table *table)
    : file(&file), table(table) {
  if (isReadable() && file.charge(kBytesPerEntry) &&
      file.check(table->VerifyTableStart(file.verifier)))
    file.verifier.EndTable();
}

template <typename T>
const T *Fields::follow(unsigned number) const {
  flatbuffers::voffset_t slot = flatbuffers::FieldIndexToOffset(number);
  return isReadable() && file->check(table->VerifyOffset(file->verifier, slot))
             ? table->GetPointer<const T *>(slot)
             : nullptr;
}

template <typename T>
const flatbuffers::Vector<T> *Fields::vector(unsigned number) const {
  const auto *list = follow<flatbuffers::Vector<T>>(number);
  return list && file->check(file->verifier.VerifyVector(list)) &&
                 (sizeof(T) == 1 || file->charge(sizeof(T) * list->size()))
             ? list
             : nullptr;
}

StringRef Fields::read(const flatbuffers::String *text) const {
  return text && file->check(file->verifier.VerifyString(text)) &&
                 file->charge(text->size())
             ? StringRef(text->c_str(), text->size())
             : "";
}

StringRef Fields::string(unsigned number) const {
  return read(follow<flatbuffers::String>(number));
}

StringRef Fields::bytes(unsigned number) const {
  const auto *list = vector<char>(number);
  return list ? StringRef(list->data(), list->size()) : "";
}

SmallVector<int64_t> Fields::ints(unsigned number) const {
  const auto *list = vector<int32_t>(number);
  return list ? SmallVector<int64_t>(list->data(), list->data() + list->size())
              : SmallVector<int64_t>();
}

SmallVector<StringRef> Fields::strings(unsigned number) const {
  SmallVector<StringRef> all;
  if (const auto *list =
          vector<flatbuffers::Offset<flatbuffers::String>>(number))
    for (const flatbuffers::String *text : *list)
      all.push_back(read(text));
  return all;
}

Fields Fields::child(unsigned number) const {
  return {*file, follow<flatbuffers::Table>(number)};
}

std::vector<Fields> Fields::children(unsigned number) const {
  std::vector<Fields> all;
  if (const auto *list =
          vector<flatbuffers::Offset<flatbuffers::Table>>(number))
    for (const flatbuffers::Table *entry : *list)
      all.emplace_back(*file, entry);
  return all;
}

bool Fields::hasFieldFrom(unsigned number) const {
  constexpr unsigned kMostFields = 32;
  return llvm::any_of(llvm::seq(number, kMostFields), [&](unsigned later) {
    return scalar<uint8_t>(later) != 0;
  });
}

} // namespace mlir::tosa_opt::tosa_file
