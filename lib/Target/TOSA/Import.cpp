//===- Import.cpp - Read a .tosa file -------------------------------------===//

#include "tosa-opt/Target/TOSA/Import.h"

#include "Support/Boundary.h"
#include "Support/SourceLocation.h"
#include "Support/TosaChecks.h"
#include "Target/TOSA/Format.h"
#include "Target/TOSA/ReadValues.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"

namespace mlir::tosa_opt {

using namespace tosa_file;

static constexpr unsigned kMaxNesting = 32;

namespace {
enum GraphField : uint8_t { kVersion = 0, kRegions = 1 };
/// Regions, blocks, tensors and shapes all start with their names.
enum NamedField : uint8_t {
  kName = 0,
  kBlocks = 1,
  kIsVariable = 4,
  kVariableName = 6
};
enum BlockField : uint8_t {
  kOperators = 1,
  kTensors,
  kBlockInputs,
  kBlockOutputs,
  kShapes
};
enum OperatorField : uint8_t {
  kCode,
  kAttributeCode,
  kAttributes,
  kInputs,
  kOutputs
};

/// What the blocks of a file share.
struct Graph {
  Graph(InputFile &file, ModuleOp module)
      : file(file), values(file), symbols(module) {}

  struct Body {
    Fields block;
    bool isUsed = false;
  };

  InputFile &file;
  ValueReader values;
  SymbolTable symbols;
  /// By the name of the region, or else of the block.
  llvm::MapVector<StringRef, Body> bodies;
  DenseMap<StringRef, tosa::VariableOp> variables;
};

class BlockReader {
public:
  BlockReader(Graph &graph, MLIRContext *context, unsigned depth)
      : graph(graph), file(graph.file), builder(context),
        loc(builder.getUnknownLoc()), depth(depth) {}

  /// Fills `region` from the body of this name, and ends it with a
  /// `Terminator`.
  template <typename Terminator>
  LogicalResult read(StringRef body, Region &region);

  SmallVector<StringRef> inputs, outputs;

private:
  /// A tensor or a shape.
  struct Entry {
    Fields fields;
    Type type;
    Value value = {};
    std::optional<unsigned> producer = {};
    tosa::VariableOp variable = {};
  };

  LogicalResult declare(Fields fields, bool isShape);
  LogicalResult declareVariable(Entry &entry);
  Entry *find(StringRef name);
  FailureOr<SmallVector<Value>> get(ArrayRef<StringRef> names);
  LogicalResult set(StringRef name, Value value);
  LogicalResult readOperators(ArrayRef<Fields> operators, StringRef body);
  LogicalResult readOperator(Fields op, const Twine &place);

  Graph &graph;
  InputFile &file;
  OpBuilder builder;
  Location loc;
  unsigned depth;
  DenseMap<StringRef, Entry> entries;
};
} // namespace

LogicalResult BlockReader::declareVariable(Entry &entry) {
  StringRef name = entry.fields.string(kVariableName);
  name = name.empty() ? entry.fields.string(kName) : name;
  auto type = cast<ShapedType>(entry.type);
  if (!type.hasStaticShape())
    return file.reject(loc, "the variable '" + name + "' has no static shape");
  FailureOr<ElementsAttr> initial =
      graph.values.readData(loc, entry.fields, type);
  if (failed(initial))
    return failure();
  tosa::VariableOp &variable = graph.variables[name];
  if (!variable) {
    OpBuilder detached(builder.getContext());
    variable = tosa::VariableOp::create(
        detached, loc, name.empty() ? "variable" : name,
        builder.getIndexTensorAttr(type.getShape()), type.getElementType(),
        Attribute());
    Block &body = graph.symbols.getOp()->getRegion(0).front();
    graph.symbols.insert(variable,
                         (*body.getOps<func::FuncOp>().begin())->getIterator());
  }
  if (tosa::getVariableType(variable) != type)
    return file.reject(loc, "the variable '" + name + "' has two types");
  if (*initial)
    variable.setInitialValueAttr(*initial);
  entry.variable = variable;
  return success();
}

LogicalResult BlockReader::declare(Fields fields, bool isShape) {
  FailureOr<Type> type = isShape ? graph.values.readShapeType(loc, fields)
                                 : graph.values.readTensorType(loc, fields);
  if (failed(type))
    return failure();
  auto [entry, isNew] =
      entries.try_emplace(fields.string(kName), Entry{fields, *type});
  if (!isNew)
    return file.reject(loc, "two tensors are named '" + entry->first + "'");
  return isShape || !fields.scalar<uint8_t>(kIsVariable)
             ? success()
             : declareVariable(entry->second);
}

/// Null after a diagnostic.
BlockReader::Entry *BlockReader::find(StringRef name) {
  if (auto entry = entries.find(name); entry != entries.end())
    return &entry->second;
  (void)file.reject(loc, "there is no tensor '" + name + "'");
  return nullptr;
}

FailureOr<SmallVector<Value>> BlockReader::get(ArrayRef<StringRef> names) {
  SmallVector<Value> values;
  for (StringRef name : names) {
    Entry *entry = find(name);
    if (!entry)
      return failure();
    if (entry->variable)
      values.push_back(tosa::VariableReadOp::create(
          builder, loc, entry->type, entry->variable.getSymName()));
    else if (entry->value)
      values.push_back(entry->value);
    else
      return file.reject(loc, "'" + name + "' is read, but not written before");
  }
  return values;
}

LogicalResult BlockReader::set(StringRef name, Value value) {
  Entry &entry = *find(name);
  if (entry.variable)
    tosa::VariableWriteOp::create(builder, loc, entry.variable.getSymName(),
                                  value);
  else if (std::exchange(entry.value, value))
    return file.reject(loc, "'" + name + "' is written twice");
  return success();
}

LogicalResult BlockReader::readOperator(Fields op, const Twine &place) {
  auto code = op.scalar<uint32_t>(kCode);
  SmallVector<StringRef> words = getOperatorWords(code),
                         results = op.strings(kOutputs);
  StringRef kind = words.empty() ? "unknown" : words.front();
  loc = getOperatorLocation(builder.getContext(), kind.upper() + ", " + place,
                            results);
  if (words.empty())
    return file.reject(loc, "TOSA 1.0 has no operator of code " + Twine(code) +
                                "; the file may be newer");
  if (kind == "variable")
    return success();
  FailureOr<SmallVector<Value>> operands = get(op.strings(kInputs));
  if (failed(operands))
    return failure();
  OperationState state(
      loc,
      ("tosa." + (kind.starts_with("variable") ? "identity" : kind)).str());
  state.addOperands(*operands);
  for (StringRef name : results) {
    Entry *entry = find(name);
    if (!entry)
      return failure();
    state.addTypes(entry->type);
  }

  // A file needs these only to name a value again, or to reach a variable.
  if (state.name.getStringRef() == tosa::IdentityOp::getOperationName() &&
      results.size() == 1 &&
      TypeRange(state.types) == TypeRange(ValueRange(*operands)))
    return set(results.front(), operands->front());

  ArrayRef<StringRef> names = ArrayRef(words).drop_front();
  unsigned count = names.size(),
           regions = kind == "cond_if" || kind == "while_loop" ? 2 : 0;
  Fields table = op.child(kAttributes);
  if (count + regions != 0 && op.scalar<uint8_t>(kAttributeCode) != code)
    return file.reject(loc, "it has the attributes of another operator");
  if (table.hasFieldFrom(count + regions))
    return file.reject(loc, "it has an attribute that is newer than TOSA 1.0");
  if (failed(graph.values.readAttributes(state, table, names)))
    return failure();
  if (kind.starts_with("const") && results.size() == 1) {
    auto data = graph.values.readData(loc, find(results.front())->fields,
                                      state.types.front());
    if (failed(data) || !*data)
      return failed(data) ? failure() : file.reject(loc, "it has no data");
    state.addAttribute("values", *data);
  }
  for (unsigned i = 0; i < regions; ++i)
    state.addRegion();
  Operation *created = builder.create(state);
  for (auto [i, region] : llvm::enumerate(created->getRegions()))
    if (failed(BlockReader(graph, builder.getContext(), depth + 1)
                   .read<tosa::YieldOp>(table.string(i), region)))
      return failure();
  for (auto [name, result] : llvm::zip_equal(results, created->getResults()))
    if (failed(set(name, result)))
      return failure();
  return success();
}

/// A file need not list an operator after those that it needs.
LogicalResult BlockReader::readOperators(ArrayRef<Fields> operators,
                                         StringRef body) {
  for (auto [i, op] : llvm::enumerate(operators))
    for (StringRef name : op.strings(kOutputs))
      if (auto entry = entries.find(name);
          entry != entries.end() && !entry->second.variable)
        entry->second.producer = i;
  enum class Stage : uint8_t { Unseen, Waiting, Read };
  SmallVector<Stage> stages(operators.size(), Stage::Unseen);
  auto stack =
      llvm::to_vector(llvm::reverse(llvm::seq<unsigned>(operators.size())));
  while (!stack.empty()) {
    unsigned i = stack.back();
    if (stages[i] == Stage::Unseen) {
      stages[i] = Stage::Waiting;
      for (StringRef name : operators[i].strings(kInputs))
        if (auto entry = entries.find(name); entry != entries.end())
          if (std::optional<unsigned> producer = entry->second.producer;
              producer && stages[*producer] == Stage::Unseen)
            stack.push_back(*producer);
      continue;
    }
    stack.pop_back();
    if (std::exchange(stages[i], Stage::Read) == Stage::Waiting &&
        failed(readOperator(operators[i], "operator " + Twine(i) + " of " +
                                              body.take_front(64))))
      return failure();
  }
  return success();
}

template <typename Terminator>
LogicalResult BlockReader::read(StringRef body, Region &region) {
  loc = region.getLoc();
  auto *found = graph.bodies.find(body);
  if (found == graph.bodies.end())
    return file.reject(loc, "there is no region '" + body + "'");
  if (depth > kMaxNesting)
    return file.reject(loc, "branches and loops are nested past the limit of " +
                                Twine(kMaxNesting));
  found->second.isUsed = true;
  Fields block = found->second.block;
  for (unsigned list : {kTensors, kShapes})
    for (Fields fields : block.children(list))
      if (failed(declare(fields, list == kShapes)))
        return failure();
  builder.createBlock(&region);
  inputs = block.strings(kBlockInputs);
  outputs = block.strings(kBlockOutputs);
  for (StringRef name : inputs) {
    Entry *entry = find(name);
    if (!entry || failed(set(name, region.addArgument(entry->type, loc))))
      return failure();
  }
  if (failed(readOperators(block.children(kOperators), body)))
    return failure();
  loc = region.getLoc();
  FailureOr<SmallVector<Value>> results = get(outputs);
  if (succeeded(results))
    Terminator::create(builder, loc, *results);
  return results;
}

static LogicalResult readFunction(Graph &graph, StringRef name) {
  OpBuilder builder(graph.symbols.getOp()->getContext());
  auto function = func::FuncOp::create(builder, builder.getUnknownLoc(),
                                       name.empty() ? "main" : name,
                                       builder.getFunctionType({}, {}));
  graph.symbols.insert(function);
  BlockReader reader(graph, builder.getContext(), /*depth=*/0);
  if (failed(reader.read<func::ReturnOp>(name, function.getBody())))
    return failure();
  function.setType(
      builder.getFunctionType(function.front().getArgumentTypes(),
                              function.front().back().getOperandTypes()));
  auto describe = [&](ArrayRef<StringRef> names) {
    return llvm::map_to_vector(names, [&](StringRef tensor) {
      return builder.getDictionaryAttr(
          builder.getNamedAttr(boundary::kName, builder.getStringAttr(tensor)));
    });
  };
  function.setAllArgAttrs(describe(reader.inputs));
  function.setAllResultAttrs(describe(reader.outputs));
  return success();
}

static LogicalResult readGraph(InputFile &file, ModuleOp module) {
  Fields root = file.getRoot();
  if (auto major = root.child(kVersion).scalar<int32_t>(0, -1); major != 1)
    return file.reject(
        module.getLoc(),
        major > 1
            ? "the .tosa file is of a newer TOSA than 1.x"
            : "the .tosa file is of a TOSA older than 1.0: convert the source "
              "model again, with --tfl-to-tosa-pipeline");
  Graph graph(file, module);
  for (Fields region : root.children(kRegions))
    for (auto [i, block] : llvm::enumerate(region.children(kBlocks)))
      if (StringRef name = (i == 0 ? region : block).string(kName);
          !graph.bodies.insert({name, {block}}).second)
        return file.reject(module.getLoc(),
                           "two regions are named '" + name + "'");
  if (graph.bodies.empty())
    return file.reject(module.getLoc(), "the .tosa file has no region");
  if (graph.bodies.contains("main") && failed(readFunction(graph, "main")))
    return failure();
  for (const auto &[name, body] : graph.bodies)
    if (!body.isUsed && failed(readFunction(graph, name)))
      return failure();
  return file.isSound() ? success() : file.reject(module.getLoc(), "");
}

bool isTosaFile(StringRef bytes) {
  // The identifier follows a small offset, whose last byte no text has.
  return bytes.substr(4, 4) == "TOSA" && bytes[3] == '\0';
}

OwningOpRef<ModuleOp> importTosa(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                 MLIRContext &context) {
  using tosa::Extension;
  context.loadDialect<func::FuncDialect, tosa::TosaDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  if (!isTosaFile(buffer->getBuffer())) {
    emitError(module->getLoc(),
              "the file lacks the identifier \"TOSA\" at byte 4");
    return nullptr;
  }
  InputFile file(std::move(buffer));
  auto anyTarget = tosa::TargetEnvAttr::get(
      &context, tosa::SpecificationVersion::V_1_0, tosa::Level::none,
      {tosa::Profile::pro_int, tosa::Profile::pro_fp},
      {Extension::int16, Extension::int4, Extension::bf16, Extension::fp8e4m3,
       Extension::fp8e5m2, Extension::fft, Extension::variable,
       Extension::controlflow, Extension::doubleround, Extension::inexactround,
       Extension::dynamic});
  if (failed(readGraph(file, *module)) || failed(verify(*module)) ||
      failed(validateTosa(*module, anyTarget)))
    return nullptr;
  return module;
}

} // namespace mlir::tosa_opt
