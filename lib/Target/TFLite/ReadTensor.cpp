//===- ReadTensor.cpp - Types and constants from tensors ------------------===//

#include "Target/TFLite/ReadTensor.h"

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Support/Constants.h"
#include "Support/WeightCasts.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/Endian.h"

#include <cmath>

namespace mlir::tosa_opt::tflite {

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

Location TensorReader::getLocation(const schema::Tensor &tensor) const {
  return NameLoc::get(StringAttr::get(context, getBytes(tensor.name())));
}

static bool isValidScale(float scale) {
  return std::isfinite(scale) && scale > 0;
}

static SmallVector<float> getScales(const schema::Tensor &tensor) {
  return getScalars(tensor.quantization() ? tensor.quantization()->scale()
                                          : nullptr);
}

/// Whether a channel of int8 weights is all zeros.
bool TensorReader::isChannelZero(const schema::Tensor &tensor,
                                 ArrayRef<int64_t> shape, int64_t axis,
                                 int64_t channel) const {
  FailureOr<StringRef> bytes = file.getData(tensor, getLocation(tensor));
  if (failed(bytes) || bytes->empty() ||
      tensor.type() != schema::TensorType::INT8 ||
      static_cast<int64_t>(bytes->size()) != computeProduct(shape))
    return false;
  size_t run = computeSuffixProduct(shape)[axis];
  for (size_t i = channel * run; i < bytes->size(); i += shape[axis] * run)
    if (bytes->substr(i, run).count('\0') != run)
      return false;
  return true;
}

Type TensorReader::readQuantization(const schema::Tensor &tensor,
                                    IntegerType storage,
                                    ArrayRef<int64_t> shape) {
  const schema::QuantizationParameters &params = *tensor.quantization();
  Location loc = getLocation(tensor);
  if (params.details_type() != schema::QuantizationDetails::NONE)
    return readBlocks(tensor, storage, shape);
  SmallVector<float> stored = getScales(tensor);
  SmallVector<int64_t> zeroPoints = getScalars(params.zero_point());
  if (failed(file.charge(8 * (stored.size() + zeroPoints.size()), loc)))
    return {};
  // A scale of zero means that a tensor has none. No kernel needs those of a
  // bias, and some converters leave some of them at zero.
  unsigned width = storage.getWidth();
  if (stored.empty() || (stored.size() == 1 && stored.front() == 0) ||
      (width == 32 && llvm::is_contained(stored, 0.0f)))
    return storage;

  // A bias may repeat the axis of its filter.
  int64_t axis = shape.size() == 1 ? 0 : params.quantized_dimension();
  int64_t count = stored.size();
  if (count > 1 && (axis < 0 || axis >= static_cast<int64_t>(shape.size()) ||
                    shape[axis] != count))
    return emitError(loc) << "there are " << count << " scales for dimension "
                          << axis << " of shape " << tfl::formatDims(shape),
           Type();
  if (zeroPoints.size() <= 1)
    zeroPoints.assign(count, zeroPoints.empty() ? 0 : zeroPoints.front());
  if (zeroPoints.size() != stored.size())
    return emitError(loc) << "there are " << zeroPoints.size()
                          << " zero points for " << count << " scales",
           Type();

  bool isSigned = !storage.isUnsigned();
  int64_t min = isSigned ? llvm::minIntN(width) : 0;
  int64_t max = isSigned ? llvm::maxIntN(width) : llvm::maxUIntN(width);
  SmallVector<double> scales;
  for (auto [i, scale, zeroPoint] : llvm::enumerate(stored, zeroPoints)) {
    // Quantizers give a pruned channel the scale 0. The least one means the
    // same.
    if (scale == 0 && count > 1 && zeroPoint == 0 &&
        isChannelZero(tensor, shape, axis, i))
      scale = std::numeric_limits<float>::denorm_min();
    if (!isValidScale(scale))
      return emitError(loc, "a scale must be positive and finite, but is ")
                 << scale,
             Type();
    if (zeroPoint < min || zeroPoint > max)
      return emitError(loc, "the zero point ")
                 << zeroPoint << " is outside the range of " << storage,
             Type();
    scales.push_back(scale);
  }

  unsigned flags = isSigned ? quant::QuantizationFlags::Signed : 0;
  Type signless = IntegerType::get(context, width);
  Type real = Float32Type::get(context);
  if (count == 1)
    return quant::UniformQuantizedType::get(flags, signless, real, scales[0],
                                            zeroPoints[0], min, max);
  return quant::UniformQuantizedPerAxisType::get(flags, signless, real, scales,
                                                 zeroPoints, axis, min, max);
}

/// The `count` scales or zero points that another tensor holds.
ElementsAttr TensorReader::readParameters(int32_t index, int64_t count,
                                          Location user) {
  const schema::Tensor *tensor =
      lookUp(graph->tensors(), index, "tensor", user);
  if (!tensor || failed(file.charge(8 * count, user)))
    return {};
  Type element = getElementType(context, tensor->type());
  auto shape = llvm::to_vector_of<int64_t>(getScalars(tensor->shape()));
  if (!element || !element.isIntOrFloat() || shape.size() > tfl::kMaxRank ||
      !tfl::isWithinLimits(shape) || computeProduct(shape) != count)
    return emitError(user, "tensor ")
               << index << " does not hold a number for each of " << count
               << " blocks",
           ElementsAttr();
  return readElements(*tensor, RankedTensorType::get(count, element));
}

namespace {
/// What blockwise and multi-axis quantization both say.
struct BlockLayout {
  int32_t scales, zeroPoints;
  /// The size of a block along each dimension.
  SmallVector<int64_t> block;
};
} // namespace

static std::optional<BlockLayout>
readBlockLayout(const schema::QuantizationParameters &params,
                ArrayRef<int64_t> shape) {
  if (const auto *details = params.details_as_BlockwiseQuantization()) {
    auto block =
        llvm::to_vector_of<int64_t>(getScalars(details->block_shape()));
    if (block.empty() && !shape.empty()) {
      block.assign(shape.size(), 1);
      block.back() = details->block_size();
    }
    return BlockLayout{details->scales(), details->zero_points(), block};
  }
  const auto *details = params.details_as_MultiAxisQuantization();
  if (!details)
    return std::nullopt;
  SmallVector<int64_t> block(shape);
  for (uint32_t axis : getScalars(details->quantized_dimensions()))
    (axis < block.size() ? block[axis] : block.emplace_back()) = 1;
  if (details->block_size() != 0 && !block.empty())
    block.back() = details->block_size();
  return BlockLayout{details->scales(), details->zero_points(), block};
}

Type TensorReader::readBlocks(const schema::Tensor &tensor, IntegerType storage,
                              ArrayRef<int64_t> shape) {
  Location loc = getLocation(tensor);
  std::optional<BlockLayout> layout =
      readBlockLayout(*tensor.quantization(), shape);
  if (!layout)
    return emitError(loc, "custom quantization is not supported"), Type();
  SmallVector<int64_t> grid;
  for (auto [size, block] : llvm::zip(shape, layout->block))
    if (block > 0 && size > 0 && size % block == 0)
      grid.push_back(size / block);
  if (grid.empty() || grid.size() != shape.size() ||
      grid.size() != layout->block.size())
    return emitError(loc, "the blocks of scales do not divide the shape ")
               << tfl::formatDims(shape),
           Type();

  int64_t count = computeProduct(grid);
  ElementsAttr stored = readParameters(layout->scales, count, loc);
  if (!stored)
    return {};
  if (!isa<FloatType>(stored.getElementType()) ||
      stored.getElementType().isFloat(8))
    return emitError(loc, "scales of type ")
               << stored.getElementType() << " are not supported",
           Type();
  auto scales = llvm::to_vector_of<float>(readFloats(stored));
  for (float &scale : scales) {
    // Quantizers give a block of zeros the scale 0, which MLIR's types lack.
    if (scale == 0)
      scale = std::numeric_limits<float>::denorm_min();
    if (!isValidScale(scale))
      return emitError(loc, "a scale must be positive and finite, but is ")
                 << scale,
             Type();
  }

  unsigned width = storage.getWidth();
  bool isSigned = !storage.isUnsigned();
  int64_t min = isSigned ? llvm::minIntN(width) : 0;
  int64_t max = isSigned ? llvm::maxIntN(width) : llvm::maxUIntN(width);
  SmallVector<APInt> zeroPoints(1, APInt::getZero(width));
  if (layout->zeroPoints != kNoTensor) {
    stored = readParameters(layout->zeroPoints, count, loc);
    if (!stored)
      return {};
    zeroPoints.clear();
    for (double zeroPoint : stored.getElementType().isInteger()
                                ? llvm::to_vector_of<double>(readInts(stored))
                                : readFloats(stored)) {
      if (!(zeroPoint >= min && zeroPoint <= max) ||
          zeroPoint != std::floor(zeroPoint))
        return emitError(loc, "the zero point of a block is not a value of ")
                   << storage,
               Type();
      zeroPoints.emplace_back(width, static_cast<int64_t>(zeroPoint), isSigned);
    }
  }

  Type signless = IntegerType::get(context, width);
  Type real = Float32Type::get(context);
  return quant::UniformQuantizedSubChannelType::get(
      isSigned ? quant::QuantizationFlags::Signed : 0, signless, real,
      DenseElementsAttr::get(RankedTensorType::get(grid, real),
                             ArrayRef(scales)),
      DenseElementsAttr::get(RankedTensorType::get(grid, signless), zeroPoints),
      llvm::to_vector(llvm::seq<int32_t>(grid.size())), layout->block, min,
      max);
}

TensorType TensorReader::readType(const schema::Tensor &tensor,
                                  ShapeSource source) {
  Location loc = getLocation(tensor);
  if (failed(file.charge(getSize(tensor.name()), loc)))
    return {};
  if (size_t rank = getSize(tensor.shape()); rank > tfl::kMaxRank)
    return emitError(loc, "the rank ")
               << rank << " is past the limit of " << tfl::kMaxRank,
           TensorType();
  auto shape = llvm::to_vector_of<int64_t>(getScalars(tensor.shape()));
  if (!tfl::isWithinLimits(shape))
    return emitError(loc, "the shape ")
               << tfl::formatDims(shape)
               << " has a negative size, or is past the limit of "
               << tfl::kMaxElements << " elements",
           TensorType();

  Type element = getElementType(context, tensor.type());
  if (!element)
    return emitError(loc, "the element type ")
               << static_cast<int>(tensor.type()) << " is unknown",
           TensorType();
  // MLIR's quantized types have at most 32 bits, so an int64 bias stays plain.
  if (auto integer = dyn_cast<IntegerType>(element);
      integer && tensor.quantization() && integer.getWidth() > 1 &&
      integer.getWidth() <= 32)
    element = readQuantization(tensor, integer, shape);
  if (!element)
    return {};

  if (source == ShapeSource::Known && shape.empty() && !tensor.has_rank() &&
      tensor.type() != schema::TensorType::RESOURCE)
    return UnrankedTensorType::get(element);
  if (source != ShapeSource::Stored &&
      getSize(tensor.shape_signature()) == shape.size())
    for (auto [size, declared] :
         llvm::zip_equal(shape, getScalars(tensor.shape_signature())))
      if (declared < 0)
        size = ShapedType::kDynamic;
  return RankedTensorType::get(shape, element);
}

TensorType TensorReader::readIntermediateType(const schema::Tensor &tensor) {
  SmallVector<float> scales = getScales(tensor);
  if (scales.size() == 1 && scales.front() == 0)
    return RankedTensorType::get({0}, Float32Type::get(context));
  return readType(tensor, ShapeSource::Stored);
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

/// The type of the stored values of a tensor of `type`.
static ShapedType getStorageType(TensorType type) {
  auto quantized = dyn_cast<quant::QuantizedType>(type.getElementType());
  return quantized ? type.clone(quantized.getStorageType()) : type;
}

static ElementsAttr getZeros(ShapedType type) {
  if (type.getNumElements() == 0)
    return DenseElementsAttr::get(type, ArrayRef<Attribute>());
  // The bytes of one element make a splat.
  std::vector<char> zero(getElementBytes(type.getElementType()));
  return DenseElementsAttr::getFromRawBuffer(type, zero);
}

/// Strings are stored as their number, an offset for the start of each and one
/// for the end of the last, and then their bytes.
static ElementsAttr readStrings(StringRef bytes, ShapedType type,
                                Location loc) {
  auto word = [&](size_t i) -> size_t {
    return llvm::support::endian::read32le(bytes.data() + 4 * i);
  };
  size_t count = type.getNumElements();
  SmallVector<StringRef> strings;
  if (bytes.size() / 4 >= count + 2 && word(0) == count)
    for (size_t i = 1;
         i <= count && word(i) <= word(i + 1) && word(i + 1) <= bytes.size();
         ++i)
      strings.push_back(bytes.slice(word(i), word(i + 1)));
  if (strings.size() == count)
    return DenseElementsAttr::get(type, strings);
  emitError(loc, "the buffer does not hold ") << count << " strings";
  return {};
}

static ElementsAttr readInline(StringRef bytes, ShapedType type) {
  Type element = type.getElementType();
  if (element.isInteger(1))
    return DenseElementsAttr::get(
        type, ArrayRef<bool>(llvm::map_to_vector(
                  bytes, [](char byte) { return byte != 0; })));
  unsigned bits = getPackedBits(element);
  if (bits == 0)
    return DenseElementsAttr::getFromRawBuffer(type,
                                               {bytes.data(), bytes.size()});
  return unpackBits({bytes.data(), bytes.size()}, type);
}

ElementsAttr TensorReader::makeResource(const schema::Tensor &tensor,
                                        StringRef bytes, ShapedType type) {
  size_t width = getElementBytes(type.getElementType());
  DenseResourceElementsAttr &resource = cache.resources[{bytes.data(), width}];
  if (resource && resource.getData().size() == bytes.size())
    return DenseResourceElementsAttr::get(type, resource.getRawHandle());
  // Buffers may overlap, and each resource is written out in full.
  if (failed(file.charge(bytes.size(), getLocation(tensor))))
    return {};
  std::string name = tensor.external_buffer() != 0
                         ? "external" + std::to_string(tensor.external_buffer())
                         : "buffer" + std::to_string(tensor.buffer());
  resource =
      DenseResourceElementsAttr::get(type, name, file.makeBlob(bytes, width));
  return resource;
}

ElementsAttr TensorReader::readElements(const schema::Tensor &tensor,
                                        ShapedType type) {
  Location loc = getLocation(tensor);
  FailureOr<StringRef> data = file.getData(tensor, loc);
  if (failed(data))
    return {};
  StringRef bytes = *data;
  ElementsAttr &elements = cache.constants[{bytes.data(), type}];
  if (elements)
    return elements;
  Type element = type.getElementType();
  size_t count = type.getNumElements();
  if (isa<OpaqueType>(element)) {
    if (succeeded(file.charge(4 * bytes.size(), loc)))
      elements = readStrings(bytes, type, loc);
    return elements;
  }
  unsigned bits = getPackedBits(element);
  size_t needed = bits != 0 ? llvm::divideCeil(count * bits, 8)
                            : count * getElementBytes(element);
  if (bytes.size() < needed) {
    emitError(loc, "the buffer has ")
        << bytes.size() << " bytes, but " << type << " needs " << needed;
    return {};
  }
  bytes = bytes.take_front(needed);
  if (count == 0)
    elements = getZeros(type);
  else if (prefersResource(type))
    elements = makeResource(tensor, bytes, type);
  else if (succeeded(file.charge(count * getElementBytes(element), loc)))
    elements = readInline(bytes, type);
  return elements;
}

static SmallVector<int32_t> readIndices(schema::SparseIndexVector kind,
                                        const void *table) {
  auto widen = [](const auto *vector) {
    return llvm::to_vector_of<int32_t>(getScalars(vector->values()));
  };
  switch (table ? kind : schema::SparseIndexVector::NONE) {
  case schema::SparseIndexVector::Int32Vector:
    return widen(static_cast<const schema::Int32Vector *>(table));
  case schema::SparseIndexVector::Uint16Vector:
    return widen(static_cast<const schema::Uint16Vector *>(table));
  case schema::SparseIndexVector::Uint8Vector:
    return widen(static_cast<const schema::Uint8Vector *>(table));
  default:
    return {};
  }
}

Attribute TensorReader::readSparsity(const schema::SparsityParameters &sparsity,
                                     Location loc) {
  SmallVector<tfl::DimensionMetadataAttr> levels;
  for (const auto *level : getTables(sparsity.dim_metadata())) {
    std::optional<tfl::DimensionType> format =
        tfl::symbolizeDimensionType(static_cast<uint8_t>(level->format()));
    if (!format)
      return emitError(loc, "the sparse format ")
                 << static_cast<int>(level->format()) << " is unknown",
             Attribute();
    SmallVector<int32_t> segments =
        readIndices(level->array_segments_type(), level->array_segments());
    SmallVector<int32_t> indices =
        readIndices(level->array_indices_type(), level->array_indices());
    if (failed(file.charge(64 + 4 * (segments.size() + indices.size()), loc)))
      return {};
    levels.push_back(tfl::DimensionMetadataAttr::get(
        context, *format, level->dense_size(), segments, indices));
  }
  SmallVector<int32_t> order = getScalars(sparsity.traversal_order());
  SmallVector<int32_t> blockMap = getScalars(sparsity.block_map());
  if (failed(file.charge(4 * (order.size() + blockMap.size()), loc)))
    return {};
  if (levels.empty())
    return emitError(loc, "a sparse tensor has no dimensions"), Attribute();
  return tfl::SparsityParameterAttr::get(context, order, blockMap, levels);
}

/// How many values a sparse layout stores, or -1 if that is absurd.
static int64_t countStoredValues(tfl::SparsityParameterAttr sparsity) {
  int64_t count = 1;
  for (tfl::DimensionMetadataAttr level : sparsity.getDimMetadata()) {
    int64_t size = level.getDenseSize();
    if (level.getFormat() != tfl::DimensionType::DENSE)
      count = level.getIndices().size();
    else if (tfl::isWithinLimits({count, size}))
      count *= size;
    else
      return -1;
  }
  return count;
}

Value TensorReader::readSparseConstant(const schema::Tensor &tensor,
                                       TensorType type, OpBuilder &builder) {
  Location loc = getLocation(tensor);
  auto sparsity = cast_or_null<tfl::SparsityParameterAttr>(
      readSparsity(*tensor.sparsity(), loc));
  if (!sparsity)
    return {};
  int64_t count = countStoredValues(sparsity);
  if (count < 0)
    return emitError(loc, "a sparse tensor has a negative or excessive size"),
           Value();
  ShapedType storage = getStorageType(type);
  ElementsAttr values =
      readElements(tensor, storage.clone(ArrayRef<int64_t>(count)));
  if (!values)
    return {};
  if (storage == type)
    return tfl::SparseConstOp::create(builder, loc, type, getZeros(storage),
                                      sparsity, values);
  return tfl::SparseQConstOp::create(builder, loc, type, type,
                                     getZeros(storage), sparsity, values);
}

FailureOr<bool> TensorReader::isConstant(const schema::Tensor &tensor) const {
  FailureOr<StringRef> bytes = file.getData(tensor, getLocation(tensor));
  if (failed(bytes))
    return failure();
  return !bytes->empty() || tensor.is_variable() || tensor.sparsity() ||
         llvm::is_contained(getScalars(tensor.shape()), 0);
}

Value TensorReader::readConstant(const schema::Tensor &tensor,
                                 OpBuilder &builder) {
  TensorType type = readType(tensor, ShapeSource::Stored);
  if (!type)
    return {};
  Location loc = getLocation(tensor);
  bool isPlain = !tensor.is_variable() && !tensor.sparsity();
  if (isa<OpaqueType>(type.getElementType()) &&
      !(isPlain && tensor.type() == schema::TensorType::STRING))
    return emitError(loc, "a constant or variable of type ")
               << type << " is not supported",
           Value();
  if (tensor.sparsity())
    return readSparseConstant(tensor, type, builder);

  ShapedType storage = getStorageType(type);
  ElementsAttr elements =
      tensor.is_variable() ? getZeros(storage) : readElements(tensor, storage);
  if (!elements)
    return {};
  Value value = tfl::createConstant(builder, loc, type, elements);
  if (tensor.is_variable())
    value.getDefiningOp()->setDiscardableAttr(tfl::kIsVariableAttrName,
                                              builder.getUnitAttr());
  return value;
}

} // namespace mlir::tosa_opt::tflite
