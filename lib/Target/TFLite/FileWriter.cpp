//===- FileWriter.cpp - The bytes of a .tflite file -----------------------===//

#include "Target/TFLite/FileWriter.h"

#include "llvm/Support/EndianStream.h"

namespace mlir::tosa_opt::tflite {

static constexpr uint64_t kAlignment = 16;

// Buffer 0 stands for no data.
FileWriter::FileWriter() : buffers(1, {"", false}) {}

uint32_t FileWriter::addBuffer(StringRef bytes, bool isMetadata) {
  if (bytes.empty())
    return 0;
  auto [entry, isNew] = indices.try_emplace(bytes, buffers.size());
  if (isNew)
    buffers.push_back({bytes, false});
  buffers[entry->second].isMetadata |= isMetadata;
  return entry->second;
}

uint32_t FileWriter::addBufferCopy(StringRef bytes) {
  return addBuffer(indices.contains(bytes) ? bytes : bytes.copy(copies));
}

bool FileWriter::isTooLargeForFlatbuffer() const {
  // Allows for each buffer's table and padding, and for the model's own table.
  uint64_t size = builder.GetSize() + 1024;
  for (const Buffer &buffer : buffers)
    size += buffer.bytes.size() + 64;
  return size >= FLATBUFFERS_MAX_BUFFER_SIZE;
}

Offset<TableVector<schema::Buffer>>
FileWriter::finishBuffers(bool weightsOutside) {
  SmallVector<Offset<schema::Buffer>> tables;
  for (Buffer &buffer : buffers) {
    buffer.isOutside = weightsOutside && !buffer.isMetadata;
    // `write` fills in where the bytes are.
    flatbuffers::uoffset_t start = builder.StartTable();
    if (!buffer.bytes.empty() && buffer.isOutside) {
      builder.AddElement<uint64_t>(schema::Buffer::VT_OFFSET, 1, 0);
      builder.AddElement<uint64_t>(schema::Buffer::VT_SIZE, buffer.bytes.size(),
                                   0);
    } else if (!buffer.bytes.empty()) {
      builder.AddElement<uint32_t>(schema::Buffer::VT_DATA, 1, 0);
    }
    tables.emplace_back(builder.EndTable(start));
  }
  return addVector(tables);
}

uint64_t FileWriter::write(Offset<schema::Model> model, raw_ostream &os) {
  schema::FinishModelBuffer(builder, model);
  uint8_t *base = builder.GetBufferPointer();
  const auto &tables = *schema::GetModel(base)->buffers();

  // Each buffer gets an aligned place, after a length that makes it a vector.
  SmallVector<std::pair<StringRef, uint64_t>> placed;
  uint64_t end = builder.GetSize();
  for (bool outside : {false, true}) {
    for (auto [index, buffer] : llvm::enumerate(buffers)) {
      if (buffer.bytes.empty() || buffer.isOutside != outside)
        continue;
      uint64_t start = llvm::alignTo(end + sizeof(uint32_t), kAlignment);
      const auto *table =
          reinterpret_cast<const flatbuffers::Table *>(tables.Get(index));
      ptrdiff_t field = table->GetAddressOf(outside ? schema::Buffer::VT_OFFSET
                                                    : schema::Buffer::VT_DATA) -
                        base;
      if (outside)
        llvm::support::endian::write64le(base + field, start);
      else
        llvm::support::endian::write32le(base + field,
                                         start - sizeof(uint32_t) - field);
      placed.emplace_back(buffer.bytes, start - sizeof(uint32_t) - end);
      end = start + buffer.bytes.size();
    }
  }

  os.write(reinterpret_cast<const char *>(base), builder.GetSize());
  for (auto [bytes, padding] : placed) {
    os.write_zeros(padding);
    llvm::support::endian::write<uint32_t>(os, bytes.size(),
                                           llvm::endianness::little);
    os << bytes;
  }
  return end;
}

} // namespace mlir::tosa_opt::tflite
