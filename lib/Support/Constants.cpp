//===- Constants.cpp - Tensor constants as raw bytes ----------------------===//

#include "Support/Constants.h"

#include "Support/MappedFiles.h"
#include "Support/StridedCopy.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <cstring>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace mlir::tosa_opt {

static_assert(llvm::endianness::native == llvm::endianness::little,
              "model files and constants share their little-endian bytes");

/// Constants up to this size are inline, where upstream folds can read them and
/// so can people. It holds a 513-entry int16 table.
static constexpr size_t kMaxInlineBytes = 2048;

size_t getElementBytes(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * getElementBytes(complex.getElementType());
  if (elementType.isIndex())
    return sizeof(int64_t);
  return llvm::PowerOf2Ceil(
      llvm::divideCeil(elementType.getIntOrFloatBitWidth(), 8));
}

/// Whether MLIR stores these elements in something other than the byte form.
static bool hasOddWidth(Type elementType) {
  auto integer = dyn_cast<IntegerType>(elementType);
  return integer && integer.getWidth() != 8 * getElementBytes(elementType);
}

static size_t getByteCount(ShapedType type) {
  return type.getNumElements() * getElementBytes(type.getElementType());
}

bool prefersResource(ShapedType type) {
  return !hasOddWidth(type.getElementType()) &&
         getByteCount(type) > kMaxInlineBytes;
}

static bool isZeroExtended(Type type) {
  return type.isUnsignedInteger() || type.isInteger(1);
}

bool isReadable(ElementsAttr attr) {
  Type element = attr.getElementType();
  if (!element.isIntOrIndexOrFloat() && !isa<ComplexType>(element))
    return false;
  if (element.isIntOrFloat() && element.getIntOrFloatBitWidth() > 64)
    return false;
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    AsmResourceBlob *blob = resource.getRawHandle().getBlob();
    return blob && resource.getType().hasStaticShape() &&
           blob->getData().size() == getByteCount(resource.getType());
  }
  return isa<DenseIntOrFPElementsAttr>(attr);
}

bool isFoldable(ElementsAttr elements) {
  return elements && isReadable(elements) &&
         (!elements.isSplat() || elements.size() <= kMaxGeneratedElements);
}

std::optional<ConstantBytes> ConstantBytes::get(ElementsAttr attr) {
  if (!isReadable(attr))
    return std::nullopt;
  ConstantBytes result;
  result.type = attr.getShapedType();
  result.width = getElementBytes(attr.getElementType());
  result.extendsZeros = isZeroExtended(attr.getElementType());
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attr)) {
    result.view = resource.getRawHandle().getBlob()->getData();
    return result;
  }

  auto dense = cast<DenseElementsAttr>(attr);
  Type element = dense.getElementType();
  size_t width = result.width;
  if (!hasOddWidth(element) && (!dense.isSplat() || dense.size() == 1)) {
    result.view = dense.getRawData();
    return result;
  }
  result.copy.resize(getByteCount(result.type));
  char *out = result.copy.data();
  size_t filled = dense.isSplat() ? std::min(width, result.copy.size())
                                  : result.copy.size();
  if (!hasOddWidth(element))
    std::memcpy(out, dense.getRawData().data(), filled);
  else
    for (auto [i, value] :
         llvm::zip(llvm::seq(filled / width), dense.getValues<APInt>())) {
      int64_t bits = isZeroExtended(element)
                         ? static_cast<int64_t>(value.getZExtValue())
                         : value.getSExtValue();
      std::memcpy(out + i * width, &bits, width);
    }
  // A splat doubles until it is whole.
  for (; filled < result.copy.size(); filled *= 2)
    std::memcpy(out + filled, out,
                std::min(filled, result.copy.size() - filled));
  return result;
}

template <typename T>
static T load(const char *data, int64_t index) {
  T value;
  std::memcpy(&value, data + index * sizeof(T), sizeof(T));
  return value;
}

static uint64_t loadBits(const char *data, int64_t index, size_t width) {
  switch (width) {
  case 1:
    return load<uint8_t>(data, index);
  case 2:
    return load<uint16_t>(data, index);
  case 4:
    return load<uint32_t>(data, index);
  default:
    return load<uint64_t>(data, index);
  }
}

int64_t ConstantBytes::getInt(int64_t index) const {
  uint64_t bits = loadBits(getBytes().data(), index, width);
  return extendsZeros ? static_cast<int64_t>(bits)
                      : llvm::SignExtend64(bits, 8 * width);
}

float widenHalf(uint16_t half) {
  uint32_t sign = (half & 0x8000U) << 16;
  uint32_t magnitude = half & 0x7FFF;
  // The exponent's bias goes from 15 to 127, and its largest value to 255.
  uint32_t rise = magnitude < 0x7C00 ? 127 - 15 : 255 - 31;
  // A subnormal counts steps of 2^-24.
  uint32_t bits =
      magnitude < 0x0400
          ? llvm::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24f)
          : (magnitude << 13) + (rise << 23);
  return llvm::bit_cast<float>(sign | bits);
}

double ConstantBytes::getFloat(int64_t index) const {
  const char *data = getBytes().data();
  if (type.getElementType().isF32())
    return load<float>(data, index);
  if (type.getElementType().isF16())
    return widenHalf(load<uint16_t>(data, index));
  auto element = cast<FloatType>(type.getElementType());
  APInt bits(element.getWidth(),
             loadBits(data, index, getElementBytes(element)),
             /*isSigned=*/false, /*implicitTrunc=*/true);
  return APFloat(element.getFloatSemantics(), bits).convertToDouble();
}

/// Faulting in small pages would take longer than filling them.
static AsmResourceBlob allocateBlob(size_t size) {
  constexpr size_t kAlignment = 16;
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 2 << 20;
  if (size >= kHugePage) {
    auto *data = static_cast<char *>(llvm::allocate_buffer(size, kHugePage));
    madvise(data, size, MADV_HUGEPAGE);
    auto release = [](void *start, size_t bytes, size_t) {
      llvm::deallocate_buffer(start, bytes, kHugePage);
    };
    return {ArrayRef(data, size), kAlignment, release, /*dataIsMutable=*/true};
  }
#endif
  return HeapAsmResourceBlob::allocate(size, kAlignment);
}

/// Names a blob by its content, and shares it with an equal one. So no name
/// depends on which thread came first.
static DenseResourceElementsHandle internBlob(MLIRContext *context,
                                              AsmResourceBlob blob) {
  ArrayRef<char> bytes = blob.getData();
  size_t alignment = blob.getDataAlignment();
  std::string name =
      "blob_" + llvm::utohexstr(llvm::xxh3_64bits(llvm::toStringRef(bytes)));
  auto &manager = DenseResourceElementsHandle::getManagerInterface(context);
  DenseResourceElementsHandle handle = manager.insert(name, std::move(blob));
  if (handle.getKey() == name)
    return handle;
  auto *first = manager.getBlobManager().lookup(name);
  if (AsmResourceBlob *known = first->getBlob();
      !known || known->getDataAlignment() < alignment ||
      known->getData() != bytes)
    return handle;
  handle.getResource()->setBlob(AsmResourceBlob());
  return {first, handle.getDialect()};
}

ElementsAttr makeWeights(ShapedType type,
                         function_ref<void(MutableArrayRef<char>)> fill) {
  if (getByteCount(type) <= kMaxInlineBytes)
    return makeConstant(type, fill);
  AsmResourceBlob blob = allocateBlob(getByteCount(type));
  fill(blob.getMutableData());
  return DenseResourceElementsAttr::get(
      type, internBlob(type.getContext(), std::move(blob)));
}

ElementsAttr makeConstant(ShapedType type,
                          function_ref<void(MutableArrayRef<char>)> fill) {
  Type element = type.getElementType();
  size_t width = getElementBytes(element);
  if (prefersResource(type))
    return makeWeights(type, fill);

  std::vector<char> bytes(getByteCount(type));
  fill(bytes);
  if (!hasOddWidth(element))
    return DenseElementsAttr::getFromRawBuffer(type, bytes);
  std::vector<APInt> values;
  values.reserve(type.getNumElements());
  for (int64_t i = 0, e = type.getNumElements(); i < e; ++i) {
    uint64_t bits = loadBits(bytes.data(), i, width);
    values.emplace_back(element.getIntOrFloatBitWidth(),
                        element.isInteger(1) ? bits != 0 : bits,
                        /*isSigned=*/false, /*implicitTrunc=*/true);
  }
  return DenseElementsAttr::get(type, values);
}

ElementsAttr deriveConstant(const ConstantBytes &source, ShapedType type,
                            function_ref<void(MutableArrayRef<char>)> fill) {
  ElementsAttr result = makeConstant(type, fill);
  releasePages(type.getContext(), source.getBytes());
  return result;
}

ElementsAttr makeIntConstant(ShapedType type,
                             function_ref<int64_t(int64_t)> element) {
  size_t width = getElementBytes(type.getElementType());
  return makeConstant(type, [&](MutableArrayRef<char> bytes) {
    for (int64_t i = 0, e = type.getNumElements(); i < e; ++i) {
      int64_t value = element(i);
      std::memcpy(bytes.data() + i * width, &value, width);
    }
  });
}

ElementsAttr makeFloatConstant(ShapedType type,
                               function_ref<double(int64_t)> element) {
  auto floatType = cast<FloatType>(type.getElementType());
  if (floatType.isF32())
    return makeIntConstant(type, [&](int64_t i) {
      return llvm::bit_cast<uint32_t>(static_cast<float>(element(i)));
    });
  return makeIntConstant(type, [&](int64_t i) {
    APFloat value(element(i));
    bool losesInfo;
    value.convert(floatType.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                  &losesInfo);
    return static_cast<int64_t>(value.bitcastToAPInt().getZExtValue());
  });
}

SmallVector<int64_t> readInts(ElementsAttr attr) {
  ConstantBytes bytes = *ConstantBytes::get(attr);
  SmallVector<int64_t> values(bytes.size());
  for (auto [i, value] : llvm::enumerate(values))
    value = bytes.getInt(i);
  return values;
}

SmallVector<double> readFloats(ElementsAttr attr) {
  ConstantBytes bytes = *ConstantBytes::get(attr);
  SmallVector<double> values(bytes.size());
  for (auto [i, value] : llvm::enumerate(values))
    value = bytes.getFloat(i);
  return values;
}

ElementsAttr reinterpretConstant(ElementsAttr attr, ShapedType type) {
  if (attr.getShapedType() == type)
    return attr;
  auto resource = dyn_cast<DenseResourceElementsAttr>(attr);
  if (resource && (prefersResource(type) || !isReadable(attr)))
    return DenseResourceElementsAttr::get(type, resource.getRawHandle());
  if (auto dense = dyn_cast<DenseElementsAttr>(attr);
      dense && dense.getElementType() == type.getElementType())
    return dense.reshape(type);
  ConstantBytes source = *ConstantBytes::get(attr);
  return makeConstant(type, [&](MutableArrayRef<char> bytes) {
    llvm::copy(source.getBytes(), bytes.begin());
  });
}

ElementsAttr transposeConstant(ElementsAttr attr,
                               ArrayRef<int64_t> permutation) {
  ArrayRef<int64_t> shape = attr.getShapedType().getShape();
  return copyStrided(attr, applyPermutation(shape, permutation),
                     applyPermutation(computeStrides(shape), permutation), 0);
}

ElementsAttr copyStrided(ElementsAttr attr, ArrayRef<int64_t> shape,
                         ArrayRef<int64_t> strides, int64_t offset) {
  auto type = RankedTensorType::get(shape, attr.getElementType());
  if (auto dense = dyn_cast<DenseElementsAttr>(attr); dense && dense.isSplat())
    return dense.resizeSplat(type);
  ConstantBytes source = *ConstantBytes::get(attr);
  size_t width = getElementBytes(attr.getElementType());
  const char *in = source.getBytes().data() + offset * width;
  return deriveConstant(source, type, [&](MutableArrayRef<char> bytes) {
    gatherElements(in, bytes.data(), width, shape, strides);
  });
}

void freeOtherResources(Operation *root) {
  DenseSet<const AsmResourceBlob *> used;
  AttrTypeWalker walker;
  walker.addWalk([&](DenseResourceElementsAttr resource) {
    used.insert(resource.getRawHandle().getBlob());
  });
  root->walk([&](Operation *op) { walker.walk(op->getAttrDictionary()); });
  DenseResourceElementsHandle::getManagerInterface(root->getContext())
      .getBlobManager()
      .getBlobMap([&](const auto &entries) {
        for (const auto &entry : entries)
          if (const AsmResourceBlob *blob = entry.getValue().getBlob();
              blob && !used.contains(blob))
            *const_cast<AsmResourceBlob *>(blob) = AsmResourceBlob();
      });
}

} // namespace mlir::tosa_opt
