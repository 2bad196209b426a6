//===- Array.h - A tensor's data outside the compiler -----------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_ARRAY_H
#define TOSA_OPT_RUNNER_ARRAY_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <random>

namespace mlir::tosa_opt {

/// An error whose message is `llvm::formatv(format, values...)`.
template <typename... Values>
llvm::Error makeError(const char *format, Values &&...values) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Values>(values)...).str());
}

/// Zeroed memory, aligned as the generated code expects.
llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
allocateBytes(uint64_t size);

/// The bytes of an integer, float or complex number in memory.
size_t getItemBytes(Type elementType);

/// The bytes of a tensor of this shape, unless that overflows.
std::optional<int64_t> getTensorBytes(ArrayRef<int64_t> shape,
                                      Type elementType);

/// A shape and element type as text: `1x?x3xui8`.
std::string describeType(ShapedType type);

/// Row-major elements, in the host's byte order.
class Array {
public:
  /// An array of zeros.
  static llvm::Expected<Array> create(RankedTensorType type);
  /// Reads `dense<...> : tensor<...>`.
  static llvm::Expected<Array> parse(StringRef text, MLIRContext *context);

  /// The same memory, as an array of `other`.
  Array share(RankedTensorType other) const { return {other, storage}; }

  RankedTensorType getType() const { return type; }
  MutableArrayRef<char> getBytes() { return storage->getBuffer(); }
  ArrayRef<char> getBytes() const { return storage->getBuffer(); }

  /// The number of scalars, of which a complex element has two.
  int64_t getNumScalars() const;
  Type getScalarType() const;
  /// Scalar `index` of an integer array, extended as its type's sign says.
  int64_t getInt(int64_t index) const;
  void setInt(int64_t index, int64_t value);
  /// Scalar `index` of any array.
  double getNumber(int64_t index) const;
  void setFloat(int64_t index, double value);

  /// Floats become uniform in [-1, 1), and integers of up to 16 bits uniform
  /// over their range. Wider ones are mostly indices, and become 0 or 1.
  void randomize(std::mt19937_64 &random);

  /// Prints `2x2xi8 = [[1, 2], [3, 4]]`.
  void print(raw_ostream &os) const;
  /// Prints the type, the range and the mean.
  void summarize(raw_ostream &os) const;

private:
  Array(RankedTensorType type,
        std::shared_ptr<llvm::WritableMemoryBuffer> storage)
      : type(type), storage(std::move(storage)) {}

  APInt getBits(int64_t index) const;
  void setBits(int64_t index, const APInt &bits);
  void printScalar(raw_ostream &os, int64_t index) const;
  void printNested(raw_ostream &os, ArrayRef<int64_t> shape,
                   int64_t &next) const;

  RankedTensorType type;
  std::shared_ptr<llvm::WritableMemoryBuffer> storage;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_ARRAY_H
