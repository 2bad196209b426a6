//===- WriteTensor.cpp - Tensors from types and constants -----------------===//

#include "Target/TFLite/WriteTensor.h"

#include "Dialect/TFL/IR/Operands.h"
#include "Support/Constants.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tflite {

bool isStoredConstant(Operation *op) {
  return isa<tfl::ConstOp, tfl::QConstOp, tfl::SparseConstOp,
             tfl::SparseQConstOp>(op) ||
         matchPattern(op, m_Constant());
}

TensorDescription TensorDescription::get(Value value) {
  TensorDescription tensor;
  tensor.type = cast<TensorType>(value.getType());
  auto result = dyn_cast<OpResult>(value);
  tensor.name =
      getTensorName(value.getLoc(), result ? result.getResultNumber() : 0);
  Operation *op = value.getDefiningOp();
  if (!op || !isStoredConstant(op))
    return tensor;

  ElementsAttr dense;
  if (!matchPattern(op, m_Constant(&dense)))
    dense = op->getAttrOfType<ElementsAttr>("value");
  if (!dense)
    return tensor;
  tensor.type = tensor.type.clone(dense.getShapedType().getShape());
  tensor.isVariable = tfl::isVariable(value);
  tensor.sparsity = op->getAttr("s_param");
  if (tensor.sparsity)
    tensor.elements = op->getAttrOfType<ElementsAttr>("compressed_data");
  else if (!tensor.isVariable)
    tensor.elements = dense;
  return tensor;
}

std::string findTypeProblem(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  Type element = tensor ? tensor.getElementType() : Type();
  if (!element || !getTensorType(element) ||
      (isa<quant::QuantizedType>(element) &&
       !isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType,
            quant::UniformQuantizedSubChannelType>(element)))
    return llvm::formatv("a .tflite file has no type like {0}", type);
  if (auto blocks = dyn_cast<quant::UniformQuantizedSubChannelType>(element);
      blocks && !tfl::fitsBlocks(blocks, tensor))
    return "its blocks of scales do not fit its shape";
  if (tensor.hasRank() && llvm::any_of(tensor.getShape(), [](int64_t size) {
        return size > INT32_MAX;
      }))
    return llvm::formatv("{0} has a size past 2^31", type);
  return "";
}

static std::string packStrings(DenseStringElementsAttr elements) {
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  llvm::support::endian::Writer writer(os, llvm::endianness::little);
  writer.write<uint32_t>(elements.size());
  uint32_t offset = sizeof(uint32_t) * (elements.size() + 2);
  writer.write(offset);
  for (StringRef text : elements.getValues<StringRef>())
    writer.write(offset += text.size());
  for (StringRef text : elements.getValues<StringRef>())
    os << text;
  return bytes;
}

uint32_t TensorWriter::writeElements(ElementsAttr elements) {
  if (auto known = buffers.find(elements); known != buffers.end())
    return known->second;
  uint32_t &index = buffers[elements];
  if (auto strings = dyn_cast<DenseStringElementsAttr>(elements))
    return index = file.addBufferCopy(packStrings(strings));

  ConstantBytes source = *ConstantBytes::get(elements);
  StringRef bytes = llvm::toStringRef(source.getBytes());
  if (unsigned bits = getPackedBits(elements.getElementType())) {
    std::string packed(llvm::divideCeil(bytes.size() * bits, 8), '\0');
    for (auto [i, value] : llvm::enumerate(bytes))
      packed[i * bits / 8] |=
          static_cast<char>((value & llvm::maxUIntN(bits)) << (i * bits % 8));
    return index = file.addBufferCopy(packed);
  }
  return index = isa<DenseResourceElementsAttr>(elements)
                     ? file.addBuffer(bytes)
                     : file.addBufferCopy(bytes);
}

/// The scales and zero points of blocks are tensors of their own.
Offset<schema::QuantizationParameters>
TensorWriter::writeBlocks(TensorType type, AddTensorFn addTensor) {
  auto blocks =
      cast<quant::UniformQuantizedSubChannelType>(type.getElementType());
  auto add = [&](ElementsAttr elements) {
    TensorDescription tensor;
    tensor.type = cast<TensorType>(elements.getType());
    tensor.elements = elements;
    return addTensor(std::move(tensor));
  };
  // LiteRT's kernels take scales in f16.
  SmallVector<double> scales = readFloats(blocks.getScales());
  // The importer gave this to a block of zeros.
  llvm::replace(scales, double{std::numeric_limits<float>::denorm_min()}, 0.0);
  ShapedType grid = blocks.getScales().getType();
  ElementsAttr halves =
      makeFloatConstant(grid.clone(Float16Type::get(type.getContext())),
                        [&](int64_t i) { return scales[i]; });
  int32_t scaleIndex =
      add(readFloats(halves) == scales ? halves : blocks.getScales());
  DenseElementsAttr zeroPoints = blocks.getZeroPoints();
  if (!blocks.isSigned())
    zeroPoints = zeroPoints.bitcast(IntegerType::get(
        type.getContext(), blocks.getStorageTypeIntegralWidth(),
        IntegerType::Unsigned));
  bool isSymmetric =
      zeroPoints.isSplat() && zeroPoints.getSplatValue<APInt>().isZero();
  int32_t zeroIndex = isSymmetric ? kNoTensor : add(zeroPoints);

  SmallVector<int32_t> block;
  for (auto [size, count] : llvm::zip(type.getShape(), grid.getShape()))
    block.push_back(size / count);
  bool isAlongRows = llvm::all_of(ArrayRef(block).drop_back(),
                                  [](int32_t size) { return size == 1; });
  auto details = schema::CreateBlockwiseQuantization(
      file.getBuilder(), scaleIndex, zeroIndex, isAlongRows ? block.back() : 0,
      isAlongRows ? 0 : file.addVector(block));
  schema::QuantizationParametersBuilder table(file.getBuilder());
  table.add_details_type(schema::QuantizationDetails::BlockwiseQuantization);
  table.add_details(details.Union());
  return table.Finish();
}

Offset<schema::QuantizationParameters>
TensorWriter::writeQuantization(const TensorDescription &tensor) {
  SmallVector<float> scales = tensor.biasScales;
  SmallVector<int64_t> zeroPoints(scales.size(), 0);
  int32_t axis = 0;
  Type element = tensor.type.getElementType();
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element)) {
    scales = {static_cast<float>(uniform.getScale())};
    zeroPoints = {uniform.getZeroPoint()};
  } else if (auto perAxis =
                 dyn_cast<quant::UniformQuantizedPerAxisType>(element)) {
    scales = llvm::to_vector_of<float>(perAxis.getScales());
    zeroPoints.assign(perAxis.getZeroPoints());
    if (!tensor.type.hasRank() || tensor.type.getRank() > 1)
      axis = perAxis.getQuantizedDimension();
  }
  if (scales.empty())
    return 0;
  auto scaleVector = file.addVector(scales);
  auto zeroPointVector = file.addVector(zeroPoints);
  schema::QuantizationParametersBuilder table(file.getBuilder());
  table.add_scale(scaleVector);
  table.add_zero_point(zeroPointVector);
  table.add_quantized_dimension(axis);
  return table.Finish();
}

/// Stores indices in the narrowest type that holds them.
static std::pair<schema::SparseIndexVector, Offset<void>>
writeIndices(FileWriter &file, ArrayRef<int32_t> indices) {
  auto add = [&](auto create, const auto &values) {
    return create(file.getBuilder(), file.addVector(values)).Union();
  };
  if (llvm::all_of(indices, llvm::isUInt<8>))
    return {
        schema::SparseIndexVector::Uint8Vector,
        add(schema::CreateUint8Vector, llvm::to_vector_of<uint8_t>(indices))};
  if (llvm::all_of(indices, llvm::isUInt<16>))
    return {
        schema::SparseIndexVector::Uint16Vector,
        add(schema::CreateUint16Vector, llvm::to_vector_of<uint16_t>(indices))};
  return {schema::SparseIndexVector::Int32Vector,
          add(schema::CreateInt32Vector, indices)};
}

Offset<schema::SparsityParameters>
TensorWriter::writeSparsity(Attribute sparsity) {
  if (!sparsity)
    return 0;
  auto layout = cast<tfl::SparsityParameterAttr>(sparsity);
  SmallVector<Offset<schema::DimensionMetadata>> levels;
  for (tfl::DimensionMetadataAttr level : layout.getDimMetadata()) {
    std::pair<schema::SparseIndexVector, Offset<void>> segments, indices;
    if (level.getFormat() != tfl::DimensionType::DENSE) {
      segments = writeIndices(file, level.getSegments());
      indices = writeIndices(file, level.getIndices());
    }
    levels.push_back(schema::CreateDimensionMetadata(
        file.getBuilder(), static_cast<int8_t>(level.getFormat()),
        level.getDenseSize(), segments.first, segments.second, indices.first,
        indices.second));
  }
  auto order = file.addVector(layout.getTraversalOrder());
  auto blockMap = file.addVector(layout.getBlockMap());
  return schema::CreateSparsityParameters(file.getBuilder(), order, blockMap,
                                          file.addVector(levels));
}

Offset<schema::Tensor> TensorWriter::write(const TensorDescription &tensor,
                                           AddTensorFn addTensor) {
  SmallVector<int32_t> shape, signature;
  if (tensor.type.hasRank()) {
    for (int64_t size : tensor.type.getShape()) {
      shape.push_back(ShapedType::isDynamic(size) ? 1 : size);
      signature.push_back(ShapedType::isDynamic(size) ? -1 : size);
    }
  }
  auto shapeVector = file.addVector(shape);
  auto signatureVector = shape == signature ? 0 : file.addVector(signature);
  auto name = file.addString(tensor.name);
  auto quantization =
      isa<quant::UniformQuantizedSubChannelType>(tensor.type.getElementType())
          ? writeBlocks(tensor.type, addTensor)
          : writeQuantization(tensor);
  auto sparsity = writeSparsity(tensor.sparsity);
  return schema::CreateTensor(
      file.getBuilder(), shapeVector,
      *getTensorType(tensor.type.getElementType()),
      tensor.elements ? writeElements(tensor.elements) : 0, name, quantization,
      tensor.isVariable, sparsity, signatureVector, tensor.type.hasRank());
}

} // namespace mlir::tosa_opt::tflite
