//===- LaterBytecode.cpp - Bytecode from later releases of MLIR -----------===//

#include "Driver/LaterBytecode.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Bytecode/Encoding.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Endian.h"

#include <cstring>

namespace mlir::tosa_opt {

/// The last release whose bytecode has been compared with its text.
static constexpr unsigned kLastKnownRelease = 24;
/// The name of the producer follows the magic and a version.
static constexpr size_t kProducerAt = 5;

unsigned getProducerRelease(StringRef bytecode) {
  StringRef producer = bytecode.substr(kProducerAt, 32);
  unsigned release = 0;
  return producer.consume_front("MLIR") && !producer.consumeInteger(10, release)
             ? release
             : 0;
}

/// A number has one more byte than its first has trailing zeros. This takes one
/// of a byte or two, and gives 0 for any other.
static uint32_t takeNumber(StringRef &bytes) {
  size_t size =
      bytes.size() < 2 ? 0 : 1 + llvm::countr_zero(uint8_t(bytes.front()));
  if (size != 1 && size != 2) {
    bytes = {};
    return 0;
  }
  uint32_t stored = size == 1 ? uint8_t(bytes.front())
                              : llvm::support::endian::read16le(bytes.data());
  bytes = bytes.drop_front(size);
  return stored >> size;
}

std::unique_ptr<llvm::MemoryBuffer>
dropKnownVersions(std::unique_ptr<llvm::MemoryBuffer> file) {
  // A section of one byte, which holds the number 1.
  constexpr char kFirstVersion[] = {bytecode::Section::kDialectVersions, 3, 3,
                                    0};
  StringRef whole = file->getBuffer();
  unsigned release = getProducerRelease(whole);
  StringRef rest = whole.substr(kProducerAt).split('\0').second;
  if (release <= LLVM_VERSION_MAJOR || release > kLastKnownRelease ||
      rest.empty() || rest.front() != bytecode::Section::kDialect)
    return file;
  auto copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      whole.size(), file->getBufferIdentifier(), llvm::Align(4096));
  if (!copy)
    return file;
  llvm::copy(whole, copy->getBufferStart());

  rest = rest.drop_front();
  takeNumber(rest);
  for (uint32_t count = takeNumber(rest); count != 0 && !rest.empty();
       --count) {
    size_t start = rest.data() - whole.data();
    // The index of a dialect's name, and a last bit for whether it has a
    // version.
    uint32_t entry = takeNumber(rest);
    if (entry % 2 == 0)
      continue;
    if (!rest.consume_front(kFirstVersion))
      return file;
    // The entry grows over the version, so that nothing moves.
    size_t size = rest.data() - whole.data() - start;
    uint64_t stored =
        (uint64_t{entry - 1} << size) | (uint64_t{1} << (size - 1));
    std::memcpy(copy->getBufferStart() + start, &stored, size);
  }
  return copy;
}

namespace {
struct CastProperties
    : BytecodeOpInterface::ExternalModel<CastProperties, tosa::CastOp> {
  static LogicalResult readProperties(DialectBytecodeReader &reader,
                                      OperationState &) {
    BoolAttr isUnsigned;
    if (failed(reader.readOptionalAttribute(isUnsigned)))
      return failure();
    if (isUnsigned && isUnsigned.getValue())
      return reader.emitError("'tosa.cast' has the attribute 'input_unsigned', "
                              "which TOSA 1.0 lacks");
    return success();
  }
  /// The op has none in this release, so the writer does not ask.
  void writeProperties(Operation *, DialectBytecodeWriter &) const {}
};
} // namespace

void registerLaterProperties(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, tosa::TosaDialect *) {
    tosa::CastOp::attachInterface<CastProperties>(*context);
  });
}

} // namespace mlir::tosa_opt
