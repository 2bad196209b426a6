//===- ReadValues.cpp - Types, data and attributes in a .tosa file --------===//

#include "Target/TOSA/ReadValues.h"

#include "Support/Constants.h"
#include "Target/TOSA/Format.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Endian.h"

namespace mlir::tosa_opt::tosa_file {

static constexpr size_t kMaxRank = 32;
static constexpr uint64_t kMaxElements = uint64_t{1} << 40;

namespace {
enum TensorField : uint8_t {
  kSizes = 1,
  kElementType = 2,
  kTensorData = 3,
  kIsUnranked = 5,
  kOffset = 7,
  kLength = 8,
  kScaleType = 9
};
enum ShapeField : uint8_t { kRank = 1, kShapeData = 2 };
} // namespace

FailureOr<Type> ValueReader::readTensorType(Location loc, Fields tensor) {
  auto code = tensor.scalar<uint32_t>(kElementType);
  Type element = getType(loc.getContext(), code);
  if (!element || tensor.scalar<uint32_t>(kScaleType) != 0)
    return file.reject(
        loc, "a tensor has an element type that TOSA 1.0 lacks, of code " +
                 Twine(code));
  if (tensor.scalar<uint8_t>(kIsUnranked))
    return Type(UnrankedTensorType::get(element));
  SmallVector<int64_t> shape = tensor.ints(kSizes);
  uint64_t count = 1;
  for (int64_t &size : shape) {
    if (size == -1)
      size = ShapedType::kDynamic;
    else if (size <= 0)
      return file.reject(loc, "a tensor has a size of " + Twine(size));
    else
      count = llvm::SaturatingMultiply<uint64_t>(count, size);
  }
  if (shape.size() > kMaxRank || count > kMaxElements)
    return file.reject(
        loc, "a tensor is past the limit of rank 32 or of 2^40 elements");
  return Type(RankedTensorType::get(shape, element));
}

FailureOr<Type> ValueReader::readShapeType(Location loc, Fields shape) {
  auto rank = shape.scalar<uint32_t>(kRank);
  if (rank > 2 * kMaxRank)
    return file.reject(loc, "a shape is past the limit of 64 sizes");
  return Type(tosa::shapeType::get(loc.getContext(), static_cast<int>(rank)));
}

FailureOr<ElementsAttr> ValueReader::unpack(Location loc, ShapedType type,
                                            StringRef bytes) {
  Type element = type.getElementType();
  size_t width = getElementBytes(element);
  uint64_t bits = element.isInteger(1) ? 8 : element.getIntOrFloatBitWidth();
  uint64_t size = llvm::divideCeil(bits * type.getNumElements(), 8);
  if (bytes.size() < size)
    return file.reject(loc, "a constant has " + Twine(bytes.size()) +
                                " bytes, but needs " + Twine(size));
  ElementsAttr &data = constants[{bytes.data(), type}];
  if (data)
    return data;
  ArrayRef<char> view(bytes.data(), size);
  if (prefersResource(type) && bits == 8 * width && !element.isInteger(1) &&
      llvm::isAddrAligned(llvm::Align(width), view.data()))
    return data = DenseResourceElementsAttr::get(
               type, "tensor" + std::to_string(constants.size()),
               UnmanagedAsmResourceBlob::allocateWithAlign(
                   view, width,
                   [owner = file.buffer](void *, size_t, size_t) {}));
  if (!file.charge(width * type.getNumElements()))
    return file.reject(loc, "");
  if (!element.isInteger(1) && bits == 8 * width)
    return data = makeConstant(type, [&](MutableArrayRef<char> copy) {
             llvm::copy(view, copy.begin());
           });
  return data = makeIntConstant(type, [&](int64_t i) -> int64_t {
           if (bits == 8)
             return view[i] != 0;
           if (bits == 4)
             return llvm::SignExtend64<4>(view[i / 2] >> (i % 2 * 4));
           uint64_t stored = 0;
           std::memcpy(&stored, &view[6 * i], 6);
           return llvm::SignExtend64<48>(stored);
         });
}

FailureOr<ElementsAttr> ValueReader::readData(Location loc, Fields entry,
                                              Type type) {
  if (auto shape = dyn_cast<tosa::shapeType>(type)) {
    StringRef bytes = entry.bytes(kShapeData);
    SmallVector<int64_t> sizes(shape.getRank());
    if (bytes.size() < 8 * sizes.size())
      return file.reject(loc, "a shape has fewer sizes than its rank");
    for (auto [i, size] : llvm::enumerate(sizes))
      size = static_cast<int64_t>(
          llvm::support::endian::read64le(bytes.data() + 8 * i));
    return ElementsAttr(
        mlir::Builder(loc.getContext()).getIndexTensorAttr(sizes));
  }
  StringRef bytes = entry.bytes(kTensorData);
  // The data of a file past 2 GiB lies after the flatbuffer.
  if (auto offset = entry.scalar<uint64_t>(kOffset); offset > 1)
    bytes = file.buffer->getBuffer().substr(offset,
                                            entry.scalar<uint64_t>(kLength));
  if (bytes.empty())
    return ElementsAttr();
  if (!cast<ShapedType>(type).hasStaticShape())
    return file.reject(loc, "a constant has no static shape");
  return unpack(loc, cast<ShapedType>(type), bytes);
}

FailureOr<Attribute> ValueReader::readAttribute(OperationState &op,
                                                Fields table, unsigned number,
                                                StringRef name) {
  mlir::Builder b(op.getContext());
  auto isOneOf = [&](std::initializer_list<StringRef> names) {
    return llvm::is_contained(names, name);
  };
  Type element =
      op.operands.empty() ? Type() : getElementTypeOrSelf(op.operands.front());
  Attribute value;
  if (name == "axis") {
    value = b.getI32IntegerAttr(table.scalar<int32_t>(number));
  } else if (name == "perms") {
    value =
        b.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(table.ints(number)));
  } else if (isOneOf({"dilation", "kernel", "out_pad", "pad", "stride"})) {
    value = b.getDenseI64ArrayAttr(table.ints(number));
  } else if (name == "acc_type") {
    if (Type type = getType(b.getContext(), table.scalar<uint32_t>(number)))
      value = TypeAttr::get(type);
  } else if (name.ends_with("mode")) {
    auto code = table.scalar<uint32_t>(number);
    // Writers leave out what to do with a NaN where there is none.
    bool isMoot =
        name == "nan_mode" && code == 0 && element && element.isInteger();
    value = getEnum(b.getContext(), name, isMoot ? 1 : code);
  } else if (name.ends_with("_val") && element && element.isIntOrFloat()) {
    auto data = unpack(op.location, RankedTensorType::get({}, element),
                       table.bytes(number));
    if (failed(data))
      return failure();
    value = *data->value_begin<Attribute>();
  } else if (name.ends_with("_name")) {
    value = b.getStringAttr(table.string(number));
  } else if (name == "implementation_attrs") {
    if (StringRef bytes = table.bytes(number); file.charge(bytes.size()))
      value = b.getStringAttr(bytes);
  } else if (!name.ends_with("_val")) {
    value = b.getBoolAttr(table.scalar<uint8_t>(number));
  }
  if (!value)
    return file.reject(op.location,
                       "its " + name + " has no value that TOSA 1.0 knows");
  return value;
}

LogicalResult ValueReader::readAttributes(OperationState &op, Fields table,
                                          ArrayRef<StringRef> names) {
  for (auto [number, name] : llvm::enumerate(names)) {
    FailureOr<Attribute> value = readAttribute(op, table, number, name);
    if (failed(value))
      return failure();
    op.addAttribute(name, *value);
  }
  return success();
}

} // namespace mlir::tosa_opt::tosa_file
