//===- Array.cpp - A tensor's data outside the compiler -------------------===//

#include "Runner/Array.h"

#include "CodeGen/Passes.h"
#include "Support/Constants.h"

#include "mlir/AsmParser/AsmParser.h"
#include "llvm/Support/Format.h"

#include <charconv>
#include <cmath>
#include <cstring>

namespace mlir::tosa_opt {

llvm::Expected<std::unique_ptr<llvm::WritableMemoryBuffer>>
allocateBytes(uint64_t size) {
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      size, "", llvm::Align(kBufferAlignment));
  if (!buffer)
    return makeError("cannot allocate {0} bytes", size);
  std::memset(buffer->getBufferStart(), 0, size);
  return buffer;
}

size_t getItemBytes(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * getElementBytes(complex.getElementType());
  return getElementBytes(elementType);
}

std::optional<int64_t> getTensorBytes(ArrayRef<int64_t> shape,
                                      Type elementType) {
  int64_t bytes = getItemBytes(elementType);
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(bytes, size, bytes))
      return std::nullopt;
  return bytes;
}

std::string describeType(ShapedType type) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (!type.hasRank())
    os << "*x";
  else
    for (int64_t size : type.getShape())
      os << (ShapedType::isDynamic(size) ? "?" : std::to_string(size)) << "x";
  os << type.getElementType();
  return text;
}

llvm::Expected<Array> Array::create(RankedTensorType type) {
  std::optional<int64_t> bytes =
      getTensorBytes(type.getShape(), type.getElementType());
  if (!bytes)
    return makeError("a tensor of {0} is too large", describeType(type));
  auto storage = allocateBytes(*bytes);
  if (!storage)
    return storage.takeError();
  return Array(type, std::move(*storage));
}

llvm::Expected<Array> Array::parse(StringRef text, MLIRContext *context) {
  auto attr =
      dyn_cast_or_null<DenseIntOrFPElementsAttr>(parseAttribute(text, context));
  if (!attr || !isa<RankedTensorType>(attr.getType()) ||
      attr.getElementType().isIndex())
    return makeError("'{0}' is not a dense tensor of numbers", text);
  llvm::Expected<Array> array = create(cast<RankedTensorType>(attr.getType()));
  if (!array)
    return array;
  int64_t next = 0;
  auto append = [&](const APInt &bits) { array->setBits(next++, bits); };
  if (auto ints = attr.tryGetValues<APInt>(); succeeded(ints)) {
    llvm::for_each(*ints, append);
  } else if (auto floats = attr.tryGetValues<APFloat>(); succeeded(floats)) {
    for (const APFloat &value : *floats)
      append(value.bitcastToAPInt());
  } else if (isa<FloatType>(array->getScalarType())) {
    for (const auto &value : attr.getValues<std::complex<APFloat>>()) {
      append(value.real().bitcastToAPInt());
      append(value.imag().bitcastToAPInt());
    }
  } else {
    return makeError("'{0}' has complex integers", text);
  }
  return array;
}

Type Array::getScalarType() const {
  auto complex = dyn_cast<ComplexType>(type.getElementType());
  return complex ? complex.getElementType() : type.getElementType();
}

int64_t Array::getNumScalars() const {
  return getBytes().size() / getElementBytes(getScalarType());
}

APInt Array::getBits(int64_t index) const {
  size_t bytes = getElementBytes(getScalarType());
  APInt bits(8 * bytes, 0);
  llvm::LoadIntFromMemory(
      bits, reinterpret_cast<const uint8_t *>(&getBytes()[index * bytes]),
      bytes);
  return bits.trunc(getScalarType().getIntOrFloatBitWidth());
}

void Array::setBits(int64_t index, const APInt &bits) {
  size_t bytes = getElementBytes(getScalarType());
  llvm::StoreIntToMemory(
      bits.zext(8 * bytes),
      reinterpret_cast<uint8_t *>(&getBytes()[index * bytes]), bytes);
}

int64_t Array::getInt(int64_t index) const {
  APInt bits = getBits(index);
  if (getScalarType().isUnsignedInteger() || bits.getBitWidth() == 1)
    return bits.getZExtValue();
  return bits.getSExtValue();
}

void Array::setInt(int64_t index, int64_t value) {
  Type scalar = getScalarType();
  APInt bits = APInt(64, value).trunc(scalar.getIntOrFloatBitWidth());
  // Code reads an i4 or an i48 as the whole bytes that hold it.
  bool isSigned = !scalar.isUnsignedInteger() && !scalar.isInteger(1);
  setBits(index, isSigned ? bits.sext(8 * getElementBytes(scalar)) : bits);
}

double Array::getNumber(int64_t index) const {
  if (type.getElementType().isF32())
    return reinterpret_cast<const float *>(getBytes().data())[index];
  if (auto scalar = dyn_cast<FloatType>(getScalarType()))
    return APFloat(scalar.getFloatSemantics(), getBits(index))
        .convertToDouble();
  return getInt(index);
}

void Array::setFloat(int64_t index, double value) {
  if (type.getElementType().isF32()) {
    reinterpret_cast<float *>(getBytes().data())[index] =
        static_cast<float>(value);
    return;
  }
  APFloat number(value);
  bool inexact;
  number.convert(cast<FloatType>(getScalarType()).getFloatSemantics(),
                 APFloat::rmNearestTiesToEven, &inexact);
  setBits(index, number.bitcastToAPInt());
}

void Array::randomize(std::mt19937_64 &random) {
  Type scalar = getScalarType();
  bool isFloat = isa<FloatType>(scalar);
  for (int64_t i = 0, count = getNumScalars(); i < count; ++i) {
    if (isFloat)
      setFloat(i, double(random() >> 40) * 0x1p-23 - 1);
    else
      setInt(i, scalar.getIntOrFloatBitWidth() <= 16 ? random() : random() & 1);
  }
}

/// A float gets the fewest digits that read back as the same value.
void Array::printScalar(raw_ostream &os, int64_t index) const {
  Type scalar = getScalarType();
  if (scalar.isInteger(1)) {
    os << (getInt(index) ? "true" : "false");
  } else if (scalar.isUnsignedInteger()) {
    os << uint64_t(getInt(index));
  } else if (scalar.isInteger()) {
    os << getInt(index);
  } else if (double value = getNumber(index); std::isnan(value)) {
    os << "nan";
  } else {
    char text[32];
    char *end = scalar.isF64()
                    ? std::to_chars(text, std::end(text), value).ptr
                    : std::to_chars(text, std::end(text), float(value)).ptr;
    os << StringRef(text, end - text);
  }
}

void Array::printNested(raw_ostream &os, ArrayRef<int64_t> shape,
                        int64_t &next) const {
  if (!shape.empty()) {
    os << "[";
    llvm::interleaveComma(llvm::seq(shape.front()), os, [&](int64_t) {
      printNested(os, shape.drop_front(), next);
    });
    os << "]";
  } else if (isa<ComplexType>(type.getElementType())) {
    printScalar(os << "(", next++);
    printScalar(os << ", ", next++);
    os << ")";
  } else {
    printScalar(os, next++);
  }
}

void Array::print(raw_ostream &os) const {
  int64_t next = 0;
  printNested(os << describeType(type) << " = ", type.getShape(), next);
}

void Array::summarize(raw_ostream &os) const {
  os << describeType(type);
  int64_t count = getNumScalars();
  if (count == 0)
    return;
  double low = getNumber(0), high = low, sum = 0;
  for (int64_t i = 0; i < count; ++i) {
    double value = getNumber(i);
    low = std::fmin(low, value);
    high = std::fmax(high, value);
    sum += value;
  }
  os << llvm::format(" min=%g max=%g mean=%g", low, high, sum / count);
}

} // namespace mlir::tosa_opt
