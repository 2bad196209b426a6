//===- WriteSubgraph.cpp - Subgraphs from functions -----------------------===//

#include "Target/TFLite/WriteSubgraph.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/Operands.h"
#include "Support/Boundary.h"
#include "Support/Constants.h"
#include "Target/TFLite/Kernels.h"
#include "Target/TFLite/ModelAttributes.h"
#include "Target/TFLite/WriteOptions.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::tosa_opt::tflite {

using namespace tfl;

/// Whether each subgraph that uses `value` makes it anew.
static bool isRemade(Value value) {
  Operation *op = value.getDefiningOp();
  return op && (isStoredConstant(op) || isa<NoValueOp, VarHandleOp>(op));
}

SmallVector<Value> getCapturedValues(Operation *op) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  captured.remove_if(isRemade);
  return captured.takeVector();
}

/// Writes one block as one subgraph.
class FunctionWriter::SubgraphWriter {
public:
  explicit SubgraphWriter(FunctionWriter &parent)
      : parent(parent), file(parent.file) {}

  /// Calls `value` by `name`, whatever its location says.
  void setName(Value value, StringRef name);
  void addInput(Value value) {
    boundary.inputs.push_back(indices[value] = addTensor(value));
  }
  /// Writes the ops of `block`, and makes outputs of what it gives.
  void addBody(Block &block);
  void addOutput(Value value) { boundary.outputs.push_back(getIndex(value)); }
  void finish(int32_t index, StringRef name);

private:
  int32_t addTensor(TensorDescription tensor);
  int32_t addTensor(Value value);
  int32_t getIndex(Value value);
  int32_t getBiasIndex(Operation *op, Value input);
  int32_t getOperandIndex(OpOperand &operand);
  SmallVector<int32_t> getInputs(Operation *op);
  SmallVector<int32_t> writeRegions(Operation *op, ArrayRef<Value> captured);
  void writeOperator(Operation *op);

  FunctionWriter &parent;
  FileWriter &file;
  DenseMap<Value, StringRef> names;
  llvm::StringSet<> usedNames;
  DenseMap<Value, int32_t> indices;
  SmallVector<Offset<schema::Tensor>> tensors;
  SmallVector<Offset<schema::Operator>> operators;
  Boundary boundary;
};

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

void FunctionWriter::SubgraphWriter::setName(Value value, StringRef name) {
  while (value.getDefiningOp() && isShapeCast(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  if (!name.empty() && names.try_emplace(value, name).second)
    usedNames.insert(name);
}

int32_t FunctionWriter::SubgraphWriter::addTensor(TensorDescription tensor) {
  // People and tools find a tensor by its name, so no two share one.
  std::string name = tensor.name.str();
  while (name.empty() || !usedNames.insert(name).second)
    name += (name.empty() ? "t" : "_") + std::to_string(tensors.size());
  tensor.name = name;
  Offset<schema::Tensor> table =
      parent.tensors.write(tensor, [&](TensorDescription other) {
        return addTensor(std::move(other));
      });
  tensors.push_back(table);
  return static_cast<int32_t>(tensors.size()) - 1;
}

int32_t FunctionWriter::SubgraphWriter::addTensor(Value value) {
  TensorDescription tensor = TensorDescription::get(value);
  if (auto given = names.find(value); given != names.end()) {
    tensor.name = given->second;
    usedNames.erase(tensor.name);
  }
  tensor.isVariable |=
      !tensor.elements && llvm::any_of(value.getUses(), isState);
  return addTensor(std::move(tensor));
}

int32_t FunctionWriter::SubgraphWriter::getIndex(Value value) {
  if (isa<NoneType>(value.getType()))
    return kNoTensor;
  if (auto known = indices.find(value); known != indices.end())
    return known->second;
  if (auto handle = value.getDefiningOp<VarHandleOp>()) {
    writeOperator(handle);
    return indices[value];
  }
  return indices[value] = addTensor(value);
}

static SmallVector<double> getScales(Value value) {
  Type element = getElementTypeOrSelf(value);
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element))
    return {uniform.getScale()};
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(element))
    return llvm::to_vector(perAxis.getScales());
  return {};
}

/// The elements of the bias that LiteRT's kernel reads for `input`.
static Type getBiasType(Operation *op, Value input) {
  Type element = getElementTypeOrSelf(input);
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  if (!quantized)
    return element;
  auto declared = op->getAttrOfType<TypeAttr>("quantized_bias_type");
  bool isWide = quantized.getStorageTypeIntegralWidth() == 16 &&
                !(declared && declared.getValue().isInteger(32));
  return IntegerType::get(op->getContext(), isWide ? 64 : 32);
}

/// LiteRT's convolutions insist on a bias, and it checks the scales of an
/// integer one. An int64 bias has none here, and is int32 in TensorFlow's text.
int32_t FunctionWriter::SubgraphWriter::getBiasIndex(Operation *op,
                                                     Value input) {
  Value bias = op->getOperands().back();
  Value filter = op->getOperand(1);
  SmallVector<double> inputScales = getScales(input);
  Type element = getBiasType(op, input);
  TensorDescription tensor;
  SmallVector<int64_t> values;
  if (isa<NoneType>(bias.getType())) {
    auto taps = dyn_cast<RankedTensorType>(filter.getType());
    int64_t axis = isa<Conv2DOp>(op) ? 0 : 3;
    if (!isa<Conv2DOp, DepthwiseConv2DOp>(op) || !taps ||
        taps.isDynamicDim(axis))
      return kNoTensor;
    values.resize(taps.getDimSize(axis));
  } else {
    ElementsAttr stored = getConstant(bias);
    if (inputScales.empty() || !stored ||
        !isa<IntegerType>(stored.getElementType()) ||
        stored.getElementType().getIntOrFloatBitWidth() >
            element.getIntOrFloatBitWidth() ||
        (stored.getElementType() == element && !getScales(bias).empty()))
      return getIndex(bias);
    tensor.name = TensorDescription::get(bias).name;
    values = readInts(stored);
  }
  auto type = RankedTensorType::get(values.size(), element);
  tensor.type = type;
  tensor.elements = makeIntConstant(type, [&](int64_t i) { return values[i]; });
  if (!inputScales.empty())
    for (double scale : getScales(filter))
      tensor.biasScales.push_back(static_cast<float>(scale * inputScales[0]));
  return addTensor(std::move(tensor));
}

int32_t FunctionWriter::SubgraphWriter::getOperandIndex(OpOperand &operand) {
  if (!isState(operand) || !getConstant(operand.get()))
    return getIndex(operand.get());
  // TensorFlow's text leaves a quantized state unmarked.
  TensorDescription tensor = TensorDescription::get(operand.get());
  tensor.elements = nullptr;
  tensor.isVariable = true;
  return addTensor(std::move(tensor));
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

SmallVector<int32_t> FunctionWriter::SubgraphWriter::getInputs(Operation *op) {
  bool hasBias =
      isa<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp, TransposeConvOp>(op);
  SmallVector<int32_t> inputs;
  for (OpOperand &operand : op->getOpOperands().drop_back(hasBias))
    inputs.push_back(getOperandIndex(operand));
  if (hasBias)
    inputs.push_back(
        getBiasIndex(op, op->getOperand(isa<TransposeConvOp>(op) ? 2 : 0)));
  // These tell from the number of their inputs whether they have the last.
  if (isa<TransposeConvOp, Conv3DOp, Conv3DTransposeOp, PadV2Op>(op) &&
      inputs.back() == kNoTensor)
    inputs.pop_back();
  return inputs;
}

/// A subgraph sees only its inputs, so those get the values that the regions
/// capture. A loop carries them along unchanged.
SmallVector<int32_t>
FunctionWriter::SubgraphWriter::writeRegions(Operation *op,
                                             ArrayRef<Value> captured) {
  SmallVector<int32_t> subgraphs;
  for (Region &region : op->getRegions()) {
    int32_t index = subgraphs.emplace_back(parent.reserveSubgraph());
    SubgraphWriter writer(parent);
    for (Value argument : region.getArguments())
      writer.addInput(argument);
    for (Value value : captured)
      writer.addInput(value);
    if (!region.empty())
      writer.addBody(region.front());
    if (isa<WhileOp>(op) && region.getRegionNumber() == 1)
      for (Value value : captured)
        writer.addOutput(value);
    writer.finish(index,
                  (op->getName().stripDialect() + "_" + Twine(index)).str());
  }
  return subgraphs;
}

void FunctionWriter::SubgraphWriter::writeOperator(Operation *op) {
  SmallVector<int32_t> inputs = getInputs(op);
  SmallVector<int32_t> subgraphs;
  SmallVector<Value> captured;
  if (op->getNumRegions() != 0 && !isa<LSTMOp>(op)) {
    captured = getCapturedValues(op);
    for (Value value : captured)
      inputs.push_back(getIndex(value));
    subgraphs = writeRegions(op, captured);
  } else if (auto call = dyn_cast<CallOnceOp>(op)) {
    subgraphs.push_back(parent.addFunction(
        parent.symbols.lookup<func::FuncOp>(call.getSessionInitFunction())));
  }

  SmallVector<int32_t> outputs, intermediates;
  for (Value result : op->getResults())
    outputs.push_back(indices[result] = addTensor(result));
  auto addUnnamed = [&](Type type) {
    TensorDescription tensor;
    tensor.type = cast<TensorType>(type);
    return addTensor(std::move(tensor));
  };
  if (isa<WhileOp>(op))
    for (Value value : captured)
      outputs.push_back(addUnnamed(value.getType()));
  for (StringRef name : attrs::kIntermediates)
    if (auto type = op->getAttrOfType<TypeAttr>(name))
      intermediates.push_back(addUnnamed(type.getValue()));

  auto inputVector = file.addVector(inputs);
  auto outputVector = file.addVector(outputs);
  auto intermediateVector =
      intermediates.empty() ? 0 : file.addVector(intermediates);
  auto finish = [&](uint32_t code, auto addOptions) {
    schema::OperatorBuilder table(file.getBuilder());
    table.add_opcode_index(code);
    table.add_inputs(inputVector);
    table.add_outputs(outputVector);
    table.add_intermediates(intermediateVector);
    addOptions(table);
    operators.push_back(table.Finish());
  };
  if (auto custom = dyn_cast<CustomOp>(op)) {
    auto options = file.addVector(
        llvm::arrayRefFromStringRef(custom.getCustomOption().getValue()));
    return finish(parent.getCode("CUSTOM", custom.getCustomCode(), 1),
                  [&](auto &table) { table.add_custom_options(options); });
  }
  const BuiltinInfo &info = cast<BuiltinOpInterface>(op).getBuiltinInfo();
  auto options = writeOptions(file, op, subgraphs);
  finish(parent.getCode(info.name, "", getOperatorVersion(op)),
         [&](auto &table) {
           if (info.inSecondUnion) {
             table.add_builtin_options_2_type(info.optionsType);
             table.add_builtin_options_2(options);
           } else {
             table.add_builtin_options_type(info.optionsType);
             table.add_builtin_options(options);
           }
         });
}

void FunctionWriter::SubgraphWriter::addBody(Block &block) {
  for (Operation &op : block.without_terminator()) {
    if (isShapeCast(&op)) {
      int32_t index = getIndex(op.getOperand(0));
      indices[op.getResult(0)] = index;
    } else if (op.getNumResults() != 1 || !isRemade(op.getResult(0))) {
      writeOperator(&op);
    }
  }
  for (Value value : block.getTerminator()->getOperands())
    addOutput(value);
}

void FunctionWriter::SubgraphWriter::finish(int32_t index, StringRef name) {
  auto tensorVector = file.addVector(tensors);
  auto inputs = file.addVector(boundary.inputs);
  auto outputs = file.addVector(boundary.outputs);
  auto operatorVector = file.addVector(operators);
  parent.subgraphs[index] =
      schema::CreateSubGraph(file.getBuilder(), tensorVector, inputs, outputs,
                             operatorVector, file.addString(name));
  parent.boundaries[index] = std::move(boundary);
}

//===----------------------------------------------------------------------===//
// FunctionWriter
//===----------------------------------------------------------------------===//

int32_t FunctionWriter::reserveSubgraph() {
  subgraphs.emplace_back();
  boundaries.emplace_back();
  return static_cast<int32_t>(subgraphs.size()) - 1;
}

uint32_t FunctionWriter::getCode(StringRef builtin, StringRef custom,
                                 int version) {
  auto [entry, isNew] =
      codeIndices.try_emplace({builtin, custom, version}, codes.size());
  if (!isNew)
    return entry->second;
  using schema::BuiltinOperator;
  BuiltinOperator code = *llvm::find_if(
      schema::EnumValuesBuiltinOperator(), [&](BuiltinOperator candidate) {
        return schema::EnumNameBuiltinOperator(candidate) == builtin;
      });
  auto old = static_cast<int8_t>(
      std::min(code, BuiltinOperator::PLACEHOLDER_FOR_GREATER_OP_CODES));
  codes.push_back(schema::CreateOperatorCode(
      file.getBuilder(), old,
      code == BuiltinOperator::CUSTOM ? file.addString(custom) : 0, version,
      code));
  return entry->second;
}

int32_t FunctionWriter::addFunction(func::FuncOp function) {
  auto [entry, isNew] = functions.try_emplace(function);
  if (isNew)
    pending.emplace_back(function, entry->second = reserveSubgraph());
  return entry->second;
}

void FunctionWriter::writePending() {
  for (size_t i = 0; i < pending.size(); ++i) {
    auto [function, index] = pending[i];
    SubgraphWriter writer(*this);
    Block &body = function.front();
    for (BlockArgument argument : body.getArguments())
      writer.setName(argument,
                     boundary::getInputName(function, argument.getArgNumber()));
    for (OpOperand &result : body.getTerminator()->getOpOperands())
      writer.setName(result.get(), boundary::getOutputName(
                                       function, result.getOperandNumber()));
    for (BlockArgument argument : body.getArguments())
      writer.addInput(argument);
    writer.addBody(body);
    writer.finish(index, function.getName());
  }
  pending.clear();
}

} // namespace mlir::tosa_opt::tflite
