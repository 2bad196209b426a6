//===- FileWriter.h - The bytes of a .tflite file ---------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_FILEWRITER_H
#define TOSA_OPT_TARGET_TFLITE_FILEWRITER_H

#include "Target/TFLite/Schema.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace mlir::tosa_opt::tflite {

template <typename T>
using Offset = flatbuffers::Offset<T>;

/// A flatbuffer under construction, and the contents of its buffers. Those are
/// never copied into it: they go straight to the output, after its tables.
class FileWriter {
public:
  FileWriter();

  flatbuffers::FlatBufferBuilder &getBuilder() { return builder; }

  Offset<flatbuffers::String> addString(StringRef text) {
    return builder.CreateString(text.data(), text.size());
  }
  template <typename Range>
  auto addVector(const Range &values) {
    return builder.CreateVector(values.data(), values.size());
  }

  /// The index of a buffer with these bytes, which must outlive the writer.
  /// Metadata stays within the flatbuffer's reach in a file of any size.
  uint32_t addBuffer(StringRef bytes, bool isMetadata = false);
  /// The same for bytes that will not last.
  uint32_t addBufferCopy(StringRef bytes);

  /// Whether the weights may not fit in the 2 GiB that a flatbuffer can span.
  bool isTooLargeForFlatbuffer() const;
  /// Adds the table of each buffer. No more can be added after this.
  Offset<TableVector<schema::Buffer>> finishBuffers(bool weightsOutside);
  /// Writes the whole file, and returns its size.
  uint64_t write(Offset<schema::Model> model, raw_ostream &os);

private:
  struct Buffer {
    StringRef bytes;
    bool isMetadata;
    bool isOutside = false;
  };

  flatbuffers::FlatBufferBuilder builder;
  SmallVector<Buffer> buffers;
  DenseMap<StringRef, uint32_t> indices;
  llvm::BumpPtrAllocator copies;
};

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_FILEWRITER_H
