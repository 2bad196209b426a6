//===- ReadSubgraph.cpp - Functions from subgraphs ------------------------===//

#include "Target/TFLite/ReadSubgraph.h"

#include "Dialect/TFL/IR/Operands.h"
#include "Support/SourceLocation.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/ModelAttributes.h"
#include "Target/TFLite/ReadOptions.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tflite {

using schema::BuiltinOperator;

static constexpr size_t kMaxNesting = 32;

/// Roughly the memory that an op takes, and each of its operands and results.
static constexpr uint64_t kOperatorCost = 512;
static constexpr uint64_t kValueCost = 32;

/// Reads one subgraph into one block.
class FunctionReader::SubgraphReader {
public:
  SubgraphReader(FunctionReader &parent, int64_t index, Block &block)
      : parent(parent), file(parent.file),
        tensors(file, parent.constants, parent.module.getContext()),
        index(index), builder(parent.module.getContext()),
        loc(getOperatorLocation(builder.getContext(),
                                "subgraph " + Twine(index), {})) {
    builder.setInsertionPointToEnd(&block);
  }

  /// Finds the subgraph that the operator at `user` refers to.
  LogicalResult open(Location user);
  /// The stored types of the inputs.
  FailureOr<SmallVector<Type>> readInputTypes(ShapeSource source);
  /// Adds an argument to the block for each input.
  void addArguments(TypeRange types);
  /// Appends the operators to the block, and returns the outputs.
  FailureOr<SmallVector<Value>> readBody(ValueRange inputs);

  Location getLoc() const { return loc; }
  OpBuilder &getBuilder() { return builder; }

private:
  const schema::Tensor *getTensor(int32_t tensor, Location user) const {
    return lookUp(graph->tensors(), tensor, "tensor", user);
  }
  Value getValue(int32_t tensor, Location user, bool keepSparse = false);
  Value getNoValue();

  LogicalResult readOperator(const schema::Operator &op, size_t position);
  LogicalResult readOperands(ArrayRef<int32_t> inputs, OperationState &state);
  LogicalResult readCustom(const schema::Operator &op,
                           const schema::OperatorCode &code,
                           OperationState &state);
  LogicalResult readBuiltin(const schema::Operator &op,
                            const tfl::BuiltinInfo &info,
                            OperationState &state);
  LogicalResult readReshapeOperands(const schema::Operator &op,
                                    OperationState &state);
  LogicalResult readIntermediates(const schema::Operator &op,
                                  OperationState &state);
  LogicalResult readRegion(int64_t subgraph, OperationState &state);
  LogicalResult readUndescribed(const schema::Operator &op, StringRef builtin,
                                OperationState &state);
  LogicalResult readCase(const schema::Operator &op, OperationState &state);
  LogicalResult readBranches(ArrayRef<int64_t> branches, int32_t first,
                             Value index, OperationState &state);

  FunctionReader &parent;
  ModelFile &file;
  TensorReader tensors;
  int64_t index;
  const schema::SubGraph *graph = nullptr;
  OpBuilder builder;
  Location loc;
  DenseMap<int64_t, Value> values;
  Value noValue;
  /// Whether a region of the operator being read was stored for other shapes
  /// than the ones that it gets.
  bool hasStaleRegion = false;
};

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value FunctionReader::SubgraphReader::getNoValue() {
  if (!noValue)
    noValue =
        tfl::NoValueOp::create(builder, builder.getUnknownLoc(),
                               builder.getNoneType(), builder.getUnitAttr());
  return noValue;
}

Value FunctionReader::SubgraphReader::getValue(int32_t tensor, Location user,
                                               bool keepSparse) {
  const schema::Tensor *table = getTensor(tensor, user);
  if (!table)
    return {};
  Value &value = values[tensor];
  if (!value) {
    FailureOr<bool> isConstant = tensors.isConstant(*table);
    if (failed(isConstant) || failed(file.charge(kOperatorCost, user)))
      return {};
    if (!*isConstant) {
      emitError(user, "tensor ")
          << tensor << " is read before it is written: it is no input or "
          << "constant, and no earlier operator gives it";
      return {};
    }
    value = tensors.readConstant(*table, builder);
  }
  if (value && !keepSparse &&
      isa_and_nonnull<tfl::SparseConstOp, tfl::SparseQConstOp>(
          value.getDefiningOp()))
    value =
        tfl::DensifyOp::create(builder, value.getLoc(), value.getType(), value);
  return value;
}

LogicalResult
FunctionReader::SubgraphReader::readOperands(ArrayRef<int32_t> inputs,
                                             OperationState &state) {
  bool keepSparse = state.name.getTypeID() == TypeID::get<tfl::DensifyOp>();
  for (int32_t input : inputs) {
    Value value = input == kNoTensor
                      ? getNoValue()
                      : getValue(input, state.location, keepSparse);
    if (!value)
      return failure();
    state.addOperands(value);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// LiteRT takes the shape from the operand if that is a vector of int32, and
/// else from the options. Files for microcontrollers may have neither.
LogicalResult
FunctionReader::SubgraphReader::readReshapeOperands(const schema::Operator &op,
                                                    OperationState &state) {
  SmallVector<int32_t> inputs = getScalars(op.inputs());
  if (inputs.empty() || inputs.size() > 2 || state.types.size() != 1)
    return readOperands(inputs, state);
  OptionsReader options(file, op, tfl::ReshapeOp::getBuiltinInfo(),
                        state.location);
  if (inputs.size() == 2 && inputs[1] != kNoTensor) {
    const schema::Tensor *shape = getTensor(inputs[1], state.location);
    if (!shape)
      return failure();
    Value computed = values.lookup(inputs[1]);
    bool isVector = getSize(shape->shape()) == 1 ||
                    (computed && isa<UnrankedTensorType>(computed.getType()));
    if (isVector &&
        (shape->type() == schema::TensorType::INT32 || !options.has(0)))
      return readOperands(inputs, state);
  }

  FailureOr<Attribute> option =
      options.read(0, {"new_shape", tfl::OptionEncoding::Int32List, 0});
  if (failed(option) || failed(readOperands(inputs.front(), state)))
    return failure();
  SmallVector<int32_t> shape;
  for (auto size : cast<ArrayAttr>(*option).getAsRange<IntegerAttr>())
    shape.push_back(static_cast<int32_t>(size.getInt()));
  if (!options.has(0))
    shape = getScalars(graph->tensors()->Get(op.outputs()->Get(0))->shape());
  else if (shape.size() == 1 && shape.front() == 0)
    shape.clear(); // The oldest files write a scalar's shape so.
  DenseIntElementsAttr elements = builder.getI32TensorAttr(shape);
  state.addOperands(tfl::createConstant(builder, state.location,
                                        elements.getType(), elements));
  return success();
}

LogicalResult
FunctionReader::SubgraphReader::readIntermediates(const schema::Operator &op,
                                                  OperationState &state) {
  size_t count = getSize(op.intermediates());
  if (count > std::size(attrs::kIntermediates))
    return emitError(state.location, "an LSTM with ")
           << count << " intermediate tensors is not supported";
  for (auto [name, tensor] :
       llvm::zip(attrs::kIntermediates, getScalars(op.intermediates()))) {
    const schema::Tensor *table = getTensor(tensor, state.location);
    Type type = table ? tensors.readIntermediateType(*table) : Type();
    if (!type)
      return failure();
    state.addAttribute(name, TypeAttr::get(type));
  }
  return success();
}

/// Whether each of `actual` has all that `stored` says of its shape.
static bool haveShapes(TypeRange actual, TypeRange stored) {
  return llvm::all_of_zip(actual, stored, [](Type a, Type b) {
    auto have = dyn_cast<RankedTensorType>(a);
    auto want = dyn_cast<RankedTensorType>(b);
    return !want || isa<OpaqueType>(want.getElementType()) ||
           (have && llvm::all_of_zip(have.getShape(), want.getShape(),
                                     [](int64_t x, int64_t y) {
                                       return ShapedType::isDynamic(y) ||
                                              x == y;
                                     }));
  });
}

LogicalResult
FunctionReader::SubgraphReader::readRegion(int64_t subgraph,
                                           OperationState &state) {
  TypeID id = state.name.getTypeID();
  bool isBranch = id == TypeID::get<tfl::IfOp>();
  bool isLoop = id == TypeID::get<tfl::WhileOp>();
  // The other regions combine scalars.
  bool takesOperands =
      isBranch || isLoop || id == TypeID::get<tfl::HLOCompositeOp>();

  Block &block = state.addRegion()->emplaceBlock();
  SubgraphReader reader(parent, subgraph, block);
  if (failed(reader.open(state.location)))
    return failure();
  FailureOr<SmallVector<Type>> types = reader.readInputTypes(
      takesOperands ? ShapeSource::Known : ShapeSource::Stored);
  if (failed(types))
    return failure();

  ValueRange operands = state.operands;
  if (isBranch && !operands.empty())
    operands = operands.drop_front();
  if (takesOperands) {
    if (operands.size() != types->size())
      return emitError(state.location, "subgraph ")
             << subgraph << " takes " << types->size() << " inputs, but gets "
             << operands.size();
    hasStaleRegion |= !haveShapes(operands.getTypes(), *types);
  }
  if (!isBranch)
    reader.addArguments(*types);
  FailureOr<SmallVector<Value>> outputs =
      reader.readBody(isBranch ? operands : ValueRange(block.getArguments()));
  if (failed(outputs))
    return failure();
  if (isLoop && state.regions.size() == 2)
    hasStaleRegion |= !haveShapes(ValueRange(*outputs).getTypes(), *types);
  tfl::YieldOp::create(reader.getBuilder(), state.location, *outputs);
  return success();
}

LogicalResult
FunctionReader::SubgraphReader::readBuiltin(const schema::Operator &op,
                                            const tfl::BuiltinInfo &info,
                                            OperationState &state) {
  if (info.name == "RESHAPE")
    return readReshapeOperands(op, state);
  if (failed(readOperands(getScalars(op.inputs()), state)))
    return failure();

  OptionsReader options(file, op, info, state.location);
  if (info.name == "FULLY_CONNECTED") {
    FailureOr<Attribute> spec = options.read(
        info.fields.size(), {"quant_spec", tfl::OptionEncoding::Bytes, 0});
    if (failed(spec))
      return failure();
    if (!cast<tfl::ConstBytesAttr>(*spec).getValue().empty())
      return emitError(state.location,
                       "the option 'quant_spec' asks for a quantized "
                       "arithmetic that is not supported");
  }
  for (auto [slot, field] : llvm::enumerate(info.fields)) {
    FailureOr<Attribute> attr = options.read(slot, field);
    if (failed(attr))
      return failure();
    if (field.encoding == tfl::OptionEncoding::Region) {
      if (failed(readRegion(cast<IntegerAttr>(*attr).getInt(), state)))
        return failure();
    } else if (field.encoding == tfl::OptionEncoding::Function) {
      func::FuncOp function =
          parent.getFunction(cast<IntegerAttr>(*attr).getInt(), state.location);
      if (!function)
        return failure();
      state.addAttribute(field.name, function.getNameAttr());
    } else if (*attr) {
      state.addAttribute(field.name, *attr);
    }
  }

  if (info.name == "IF")
    state.operands.truncate(std::min<size_t>(state.operands.size(), 1));
  if (info.name == "LSTM") {
    if (cast<tfl::LSTMKernelTypeAttr>(state.attributes.get("kernel_type"))
            .getValue() == tfl::LSTMKernelType::BASIC) {
      state.name = OperationName(tfl::BasicLSTMOp::getOperationName(),
                                 builder.getContext());
      return success();
    }
    state.addRegion();
  }
  if (!state.name.hasTrait<OpTrait::VariadicOperands>())
    while (state.operands.size() < info.numOperands)
      state.addOperands(getNoValue());
  if (info.name == "LSTM" || info.name == "UNIDIRECTIONAL_SEQUENCE_LSTM")
    return readIntermediates(op, state);
  return success();
}

LogicalResult
FunctionReader::SubgraphReader::readCustom(const schema::Operator &op,
                                           const schema::OperatorCode &code,
                                           OperationState &state) {
  StringRef name = getBytes(code.custom_code());
  FailureOr<StringRef> options = getBytes(op.custom_options());
  if (op.large_custom_options_offset() > 1)
    options = file.getRange(op.large_custom_options_offset(),
                            op.large_custom_options_size(), state.location);
  if (failed(options) ||
      failed(file.charge(name.size() + options->size(), state.location)))
    return failure();
  state.addAttribute("custom_code", builder.getStringAttr(name));
  state.addAttribute("custom_option",
                     tfl::ConstBytesAttr::get(builder.getContext(), *options));
  return readOperands(getScalars(op.inputs()), state);
}

/// Makes `state`, whose operands are a case's, a tfl.if that picks between the
/// halves of `branches`. The first of them is for the index `first`.
LogicalResult
FunctionReader::SubgraphReader::readBranches(ArrayRef<int64_t> branches,
                                             int32_t first, Value index,
                                             OperationState &state) {
  Location where = state.location;
  size_t half = branches.size() / 2;
  auto bound =
      DenseElementsAttr::get(RankedTensorType::get({}, builder.getI32Type()),
                             static_cast<int32_t>(first + half));
  Value condition = tfl::LessOp::create(
      builder, where,
      cast<TensorType>(index.getType()).clone(builder.getI1Type()), index,
      tfl::createConstant(builder, where, bound.getType(), bound));

  for (size_t start : {size_t{0}, half}) {
    // A single branch is on both sides.
    ArrayRef<int64_t> part =
        start < half ? branches.take_front(half) : branches.drop_front(half);
    if (part.size() == 1) {
      if (failed(readRegion(part.front(), state)))
        return failure();
      continue;
    }
    OpBuilder::InsertionGuard guard(builder);
    builder.createBlock(state.addRegion());
    OperationState inner(where, state.name, state.operands, state.types);
    if (failed(readBranches(part, first + start, index, inner)))
      return failure();
    tfl::YieldOp::create(builder, where, builder.create(inner)->getResults());
  }
  state.operands = {condition};
  return success();
}

/// STABLEHLO_CASE is read as a balanced tree of tfl.if.
LogicalResult
FunctionReader::SubgraphReader::readCase(const schema::Operator &op,
                                         OperationState &state) {
  OptionsReader options(file, op, {"STABLEHLO_CASE", 23, true, 1, {}},
                        state.location);
  FailureOr<Attribute> list = options.read(
      0, {"branch_subgraph_indices", tfl::OptionEncoding::Int32List, 0});
  if (failed(list))
    return failure();
  SmallVector<int64_t> branches;
  for (auto branch : cast<ArrayAttr>(*list).getAsRange<IntegerAttr>())
    branches.push_back(branch.getInt());
  if (branches.empty() || state.operands.empty() ||
      !getElementTypeOrSelf(state.operands.front()).isSignlessInteger(32))
    return emitError(state.location, "needs an int32 index and a branch");
  // An index out of range takes the last branch, so that one is for -1 too.
  if (branches.size() > 1)
    branches.insert(branches.begin(), branches.back());
  state.name =
      OperationName(tfl::IfOp::getOperationName(), builder.getContext());
  return readBranches(branches, -1, state.operands.front(), state);
}

/// Reads a builtin that the dialect has no op of its own for.
LogicalResult FunctionReader::SubgraphReader::readUndescribed(
    const schema::Operator &op, StringRef builtin, OperationState &state) {
  if (builtin == "STABLEHLO_WHILE") {
    // Its options are those of WHILE, under another number.
    tfl::BuiltinInfo info = tfl::WhileOp::getBuiltinInfo();
    info.optionsType = 15;
    info.inSecondUnion = true;
    state.name =
        OperationName(tfl::WhileOp::getOperationName(), builder.getContext());
    return readBuiltin(op, info, state);
  }
  if (failed(readOperands(getScalars(op.inputs()), state)))
    return failure();
  if (builtin == "STABLEHLO_CASE")
    return readCase(op, state);
  if (builtin == "EMBEDDING_LOOKUP_SPARSE") {
    OptionsReader options(file, op,
                          {"EMBEDDING_LOOKUP_SPARSE", 20, false, 5, {}},
                          state.location);
    FailureOr<Attribute> combiner =
        options.readName(0, {"SUM", "MEAN", "SQRTN"});
    if (failed(combiner))
      return failure();
    state.addAttribute("combiner", *combiner);
  }
  return success();
}

static std::string getBuiltinName(const schema::OperatorCode &code) {
  int32_t number = std::max<int32_t>(code.deprecated_builtin_code(),
                                     static_cast<int32_t>(code.builtin_code()));
  StringRef name =
      schema::EnumNameBuiltinOperator(static_cast<BuiltinOperator>(number));
  return name.empty() ? "BUILTIN_" + std::to_string(number) : name.str();
}

LogicalResult
FunctionReader::SubgraphReader::readOperator(const schema::Operator &op,
                                             size_t position) {
  MLIRContext *context = builder.getContext();
  std::string place =
      llvm::formatv("operator {0} of subgraph {1}", position, index);
  const auto *codes = file.getModel().operator_codes();
  if (op.opcode_index() >= getSize(codes)) {
    lookUp(codes, op.opcode_index(), "operator code",
           getOperatorLocation(context, place, {}));
    return failure();
  }
  const schema::OperatorCode &code = *codes->Get(op.opcode_index());
  std::string builtin = getBuiltinName(code);
  place = builtin + ", " + place;

  SmallVector<int32_t> outputs = getScalars(op.outputs());
  if (failed(file.charge(
          kOperatorCost + kValueCost * (getSize(op.inputs()) + outputs.size()),
          loc)))
    return failure();
  // StableHLO's operators are stored with the shapes that they have.
  ShapeSource source = StringRef(builtin).starts_with("STABLEHLO_")
                           ? ShapeSource::Signature
                           : ShapeSource::Known;
  SmallVector<StringRef> names;
  SmallVector<Type> types;
  for (int32_t output : outputs) {
    // Each location that is made stays in the context, so this one waits.
    if (output < 0 || static_cast<size_t>(output) >= getSize(graph->tensors()))
      return success(
          getTensor(output, getOperatorLocation(context, place, {})));
    const schema::Tensor &tensor = *graph->tensors()->Get(output);
    names.push_back(getBytes(tensor.name()));
    if (!types.emplace_back(tensors.readType(tensor, source)))
      return failure();
  }

  OperationState state(getOperatorLocation(context, place, names),
                       "tfl." + StringRef(builtin).lower());
  state.addTypes(types);
  hasStaleRegion = false;
  auto *described = state.name.getInterface<tfl::BuiltinOpInterface>();
  if (failed(described ? readBuiltin(op, described->getBuiltinInfo(), state)
             : builtin == "CUSTOM" ? readCustom(op, code, state)
                                   : readUndescribed(op, builtin, state)))
    return failure();

  Operation *created = builder.create(state);
  tfl::declareBiasType(created);
  if (hasStaleRegion)
    forgetShapes(created);
  for (auto [output, result] : llvm::zip_equal(outputs, created->getResults()))
    if (!values.try_emplace(output, result).second)
      return emitError(state.location, "tensor ")
             << output << " is written, but has a value already";
  return success();
}

//===----------------------------------------------------------------------===//
// Subgraphs
//===----------------------------------------------------------------------===//

LogicalResult FunctionReader::SubgraphReader::open(Location user) {
  graph = lookUp(file.getModel().subgraphs(), index, "subgraph", user);
  if (!graph)
    return failure();
  tensors.graph = graph;
  if (llvm::is_contained(parent.active, index))
    return emitError(user, "subgraph ") << index << " calls itself";
  if (parent.active.size() > kMaxNesting)
    return emitError(user, "subgraphs are nested past the limit of ")
           << kMaxNesting;
  return file.charge(kOperatorCost * (1 + getSize(graph->inputs()) +
                                      getSize(graph->outputs())),
                     user);
}

FailureOr<SmallVector<Type>>
FunctionReader::SubgraphReader::readInputTypes(ShapeSource source) {
  SmallVector<Type> types;
  for (int32_t input : getScalars(graph->inputs())) {
    const schema::Tensor *tensor = getTensor(input, loc);
    if (!tensor || !types.emplace_back(tensors.readType(*tensor, source)))
      return failure();
  }
  return types;
}

void FunctionReader::SubgraphReader::addArguments(TypeRange types) {
  for (auto [input, type] : llvm::zip_equal(getScalars(graph->inputs()), types))
    builder.getBlock()->addArgument(
        type, tensors.getLocation(*graph->tensors()->Get(input)));
}

FailureOr<SmallVector<Value>>
FunctionReader::SubgraphReader::readBody(ValueRange inputs) {
  parent.active.push_back(index);
  llvm::scope_exit leave([&] { parent.active.pop_back(); });

  for (auto [input, value] :
       llvm::zip_equal(getScalars(graph->inputs()), inputs))
    values[input] = value;
  for (size_t i = 0, e = getSize(graph->operators()); i < e; ++i)
    if (failed(readOperator(*graph->operators()->Get(i), i)))
      return failure();
  SmallVector<Value> outputs;
  for (int32_t output : getScalars(graph->outputs()))
    if (!outputs.emplace_back(getValue(output, loc)))
      return failure();
  return outputs;
}

void FunctionReader::setName(int64_t index, StringRef wanted) {
  if (names.contains(index))
    return;
  std::string name = wanted.empty() ? "subgraph" : wanted.str();
  while (usedNames.contains(name))
    name += "_" + std::to_string(index);
  names[index] = usedNames.insert(name).first->getKey();
}

func::FuncOp FunctionReader::getFunction(int64_t index, Location user) {
  if (func::FuncOp function = functions.lookup(index))
    return function;
  auto body = std::make_unique<Block>();
  SubgraphReader reader(*this, index, *body);
  if (failed(reader.open(user)))
    return {};
  FailureOr<SmallVector<Type>> types = reader.readInputTypes(
      dynamicShapes ? ShapeSource::Signature : ShapeSource::Stored);
  StringRef name = getBytes(file.getModel().subgraphs()->Get(index)->name());
  if (failed(types) || failed(file.charge(name.size(), user)))
    return {};
  reader.addArguments(*types);

  // The function comes before those that it calls.
  setName(index, name);
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  auto function = func::FuncOp::create(builder, reader.getLoc(), names[index],
                                       builder.getFunctionType({}, {}));
  function.setPrivate();
  function.push_back(body.release());
  FailureOr<SmallVector<Value>> outputs =
      reader.readBody(function.getBody().getArguments());
  if (failed(outputs))
    return {};
  func::ReturnOp::create(reader.getBuilder(), reader.getLoc(), *outputs);
  updateFunctionType(function);
  return functions[index] = function;
}

} // namespace mlir::tosa_opt::tflite
