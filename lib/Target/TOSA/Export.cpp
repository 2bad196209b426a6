//===- Export.cpp - Write a .tosa file ------------------------------------===//
//
// A file is a flat list of named regions, each with one block. A block lists
// its operators, which refer by name to the tensors and shapes that it also
// lists.
//
//===----------------------------------------------------------------------===//

#include "tosa-opt/Target/TOSA/Export.h"

#include "Support/Constants.h"
#include "Support/EntryFunction.h"
#include "Support/SourceLocation.h"
#include "Support/TosaChecks.h"
#include "Target/TOSA/Format.h"
#include "Target/TOSA/WholePads.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::tosa_opt {

using namespace tosa_file;

//===----------------------------------------------------------------------===//
// What a file can hold
//===----------------------------------------------------------------------===//

static LogicalResult checkType(Type type, Location loc) {
  if (isa<tosa::shapeType>(type))
    return success();
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor || !getTypeCode(tensor.getElementType()))
    return emitError(loc) << "TOSA 1.0 has no type " << type;
  if (!tensor.hasStaticShape())
    return emitError(loc) << "a .tosa file needs static shapes, but found "
                          << type << "; convert the model with --input-shape";
  if (!llvm::all_of(tensor.getShape(), llvm::isInt<32>))
    return emitError(loc) << type << " is too large for a .tosa file";
  return success();
}

/// The data of a constant, of a shape or of a variable's initial value.
static ElementsAttr getData(Operation *op) {
  if (auto variable = dyn_cast<tosa::VariableOp>(op))
    return dyn_cast_or_null<ElementsAttr>(variable.getInitialValueAttr());
  if (isa<tosa::ConstOp, tosa::ConstShapeOp>(op))
    return op->getAttrOfType<ElementsAttr>("values");
  return {};
}

static LogicalResult checkOp(Operation *op) {
  Location loc = op->getLoc();
  if (!isa<func::FuncOp, func::ReturnOp, tosa::YieldOp>(op) &&
      !getOperatorCode(op->getName().getStringRef()))
    return emitError(loc) << "'" << op->getName()
                          << "' is not an operator of TOSA 1.0; convert the "
                             "model with tosa-opt --tfl-to-tosa-pipeline first";
  if (StringRef problem = explainLostAttribute(op); !problem.empty())
    return emitError(loc) << "'" << op->getName() << "': " << problem;
  if (ElementsAttr data = getData(op); data && !isReadable(data))
    return emitError(loc, "the data of this constant cannot be read");

  SmallVector<Type> types(op->getResultTypes());
  if (auto variable = dyn_cast<tosa::VariableOp>(op))
    types.push_back(tosa::getVariableType(variable));
  for (Region &region : op->getRegions()) {
    if (!region.hasOneBlock())
      return emitError(loc, "a function must have a body of one block");
    llvm::append_range(types, region.getArgumentTypes());
  }
  for (Type type : types)
    if (failed(checkType(type, loc)))
      return failure();

  for (Value operand : op->getOperands())
    if (operand.getParentBlock() != op->getBlock() &&
        !(isa<OpResult>(operand) && getData(operand.getDefiningOp())))
      return emitError(loc, "a branch or loop of TOSA 1.0 must receive as "
                            "operands all that it uses, but for constants");
  return success();
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

namespace {

/// What the regions of a file share.
struct File {
  explicit File(size_t capacity) : builder(capacity) {}

  Object list(ArrayRef<Object> objects) {
    return builder.CreateVector(objects.data(), objects.size()).Union();
  }
  Object string(const Twine &text) { return writeString(builder, text.str()); }

  /// Equal constants share their bytes.
  Object data(ElementsAttr attr) {
    Object &object = constants[attr];
    if (object.IsNull())
      object = writeData(builder, attr);
    return object;
  }

  /// `stem`, or if a region has that name, `stem` and a number.
  std::string nameRegion(StringRef stem) {
    std::string name = stem.str();
    while (!regionNames.insert(name).second)
      name = (stem + "_" + Twine(++counter)).str();
    return name;
  }

  Builder builder;
  llvm::MapVector<StringAttr, tosa::VariableOp> variables;
  /// The blocks to write, with the names of their regions.
  std::vector<std::pair<Block *, std::string>> blocks;
  DenseMap<Attribute, Object> constants;
  llvm::StringSet<> regionNames;
  /// Keeps generated names apart.
  unsigned counter = 0;
};

class BlockWriter {
public:
  /// The names of the block's inputs and outputs start with `prefix`.
  BlockWriter(File &file, std::string prefix)
      : file(file), builder(file.builder), prefix(std::move(prefix)) {}

  /// Null after a diagnostic.
  Object write(Block &block, StringRef name);

private:
  Object declare(Type type, const Twine &name, ElementsAttr data = {},
                 StringRef variable = "");
  Object getVariable(StringAttr name);
  void addOperator(StringRef kind, StringRef attributeKind, Object attributes,
                   ArrayRef<Object> inputs, ArrayRef<Object> outputs,
                   Location loc);
  void addCopy(StringRef purpose, Object from, Object to, Location loc);
  LogicalResult writeOp(Operation *op);

  File &file;
  Builder &builder;
  std::string prefix;
  SmallVector<Object> operators, tensors, shapes;
  /// The name of each value, and of each variable, that has been declared.
  DenseMap<Value, Object> names;
  DenseMap<StringAttr, Object> variableNames;
  /// For a result that leaves the block, its first position among the outputs.
  DenseMap<Value, unsigned> outputPositions;
};

} // namespace

/// Lists a tensor or a shape, and returns its name.
Object BlockWriter::declare(Type type, const Twine &name, ElementsAttr data,
                            StringRef variable) {
  Object written = file.string(name);
  Object bytes = data ? file.data(data) : Object();
  Table table(builder);
  table.object(written);
  if (auto shape = dyn_cast<tosa::shapeType>(type)) {
    shapes.push_back(table.word(shape.getRank()).object(bytes).finish());
    return written;
  }
  auto tensor = cast<ShapedType>(type);
  table.object(writeInts(builder, tensor.getShape()));
  table.word(*getTypeCode(tensor.getElementType())).object(bytes);
  // The fields `variable`, `is_unranked` and `variable_name`.
  if (!variable.empty())
    table.byte(true).byte(false).object(file.string(variable));
  tensors.push_back(table.finish());
  return written;
}

/// A variable is a tensor of each block that uses it.
Object BlockWriter::getVariable(StringAttr name) {
  if (!variableNames.contains(name)) {
    const auto *entry = file.variables.find(name);
    tosa::VariableOp op = entry->second;
    variableNames[name] = declare(
        tosa::getVariableType(op),
        "variable" + Twine(entry - file.variables.begin()), getData(op), name);
  }
  return variableNames.lookup(name);
}

void BlockWriter::addOperator(StringRef kind, StringRef attributeKind,
                              Object attributes, ArrayRef<Object> inputs,
                              ArrayRef<Object> outputs, Location loc) {
  Table table(builder);
  table.word(*getOperatorCode(kind))
      .byte(*getOperatorCode(attributeKind))
      .object(attributes);
  table.object(file.list(inputs));
  table.object(file.list(outputs));
  if (std::string source = describeSource(loc); !source.empty())
    table.object(Table(builder).object(file.string(source)).finish());
  operators.push_back(table.finish());
}

/// Readers take a variable's read or write as an IDENTITY, which only its
/// attribute tells from others.
void BlockWriter::addCopy(StringRef purpose, Object from, Object to,
                          Location loc) {
  addOperator(tosa::IdentityOp::getOperationName(), purpose,
              Table(builder).finish(), from, to, loc);
}

LogicalResult BlockWriter::writeOp(Operation *op) {
  SmallVector<Object> inputs, outputs;
  for (Value operand : op->getOperands()) {
    // A constant from outside a branch or loop is repeated in it.
    if (!names.contains(operand) && failed(writeOp(operand.getDefiningOp())))
      return failure();
    inputs.push_back(names.lookup(operand));
  }
  for (Value result : op->getResults()) {
    auto position = outputPositions.find(result);
    std::string name =
        position != outputPositions.end()
            ? prefix + "output" + std::to_string(position->second)
            : "t" + std::to_string(file.counter++);
    outputs.push_back(declare(result.getType(), name, getData(op)));
    names[result] = outputs.back();
  }

  StringRef kind = op->getName().getStringRef();
  if (isa<tosa::VariableReadOp, tosa::VariableWriteOp>(op)) {
    auto name = op->getAttrOfType<StringAttr>("name");
    if (!file.variables.contains(name))
      return emitError(op->getLoc()) << "there is no variable " << name;
    Object variable = getVariable(name);
    addCopy(kind, inputs.empty() ? variable : inputs.front(),
            outputs.empty() ? variable : outputs.front(), op->getLoc());
    return success();
  }

  SmallVector<std::string, 2> regions;
  for (Region &region : op->getRegions()) {
    if (isa<tosa::IfOp>(op) && region.getNumArguments() + 1 != inputs.size())
      return emitError(op->getLoc(),
                       "each branch must have an argument for each input");
    regions.push_back(file.nameRegion(op->getName().stripDialect()));
    file.blocks.emplace_back(&region.front(), regions.back());
  }
  Object attributes = writeAttributes(builder, op, regions);
  if (attributes.IsNull())
    return emitError(op->getLoc())
           << "an attribute of '" << kind << "' does not fit in a .tosa file";
  addOperator(kind, kind, attributes, inputs, outputs, op->getLoc());
  return success();
}

Object BlockWriter::write(Block &block, StringRef name) {
  SmallVector<Object> inputs, outputs;
  for (BlockArgument argument : block.getArguments()) {
    inputs.push_back(
        declare(argument.getType(), prefix + "input" + Twine(inputs.size())));
    names[argument] = inputs.back();
  }
  Operation *terminator = block.getTerminator();
  for (auto [i, value] : llvm::enumerate(terminator->getOperands()))
    if (isa<OpResult>(value))
      outputPositions.try_emplace(value, i);
  for (Operation &op : block.without_terminator())
    if (failed(writeOp(&op)))
      return {};
  for (auto [i, value] : llvm::enumerate(terminator->getOperands())) {
    if (!names.contains(value) && failed(writeOp(value.getDefiningOp())))
      return {};
    outputs.push_back(names.lookup(value));
    // An argument, or a value that leaves twice, needs another name.
    if (isa<BlockArgument>(value) || outputPositions.lookup(value) != i) {
      outputs.back() = declare(value.getType(), prefix + "output" + Twine(i));
      addCopy(tosa::IdentityOp::getOperationName(), names.lookup(value),
              outputs.back(), terminator->getLoc());
    }
  }
  Table table(builder);
  table.object(file.string(name));
  for (const SmallVector<Object> *list :
       {&operators, &tensors, &inputs, &outputs, &shapes})
    table.object(file.list(*list));
  return table.finish();
}

/// A bound on the size of the file, if it can hold the module.
static FailureOr<uint64_t> checkModule(ModuleOp module) {
  // No operator, or operand of one, needs more bytes than this besides its
  // text.
  constexpr uint64_t kBytesPerEntry = 256;
  uint64_t size = 4 * kBytesPerEntry;
  uint64_t splatBytes = 0;
  DenseSet<Attribute> constants;
  WalkResult result =
      module.walk<WalkOrder::PostOrder>([&](Operation *op) -> WalkResult {
        if (op == module)
          return success();
        if (failed(checkOp(op)))
          return failure();
        size += kBytesPerEntry * (1 + op->getNumResults()) +
                8 * op->getNumOperands() + describeSource(op->getLoc()).size();
        if (ElementsAttr data = getData(op);
            data && constants.insert(data).second) {
          uint64_t bytes = std::min<uint64_t>(
              getDataBytes(data.getShapedType()), UINT32_MAX);
          size += bytes;
          splatBytes += data.isSplat() ? bytes : 0;
        }
        return success();
      });
  if (result.wasInterrupted())
    return failure();
  if (size >= FLATBUFFERS_MAX_BUFFER_SIZE)
    return emitError(module.getLoc(),
                     "the model is too large for a .tosa file, "
                     "which holds 2 GiB");
  if (splatBytes > kMaxSplatBytes)
    return emitError(module.getLoc(),
                     "the splat constants are past the limit of ")
           << (kMaxSplatBytes >> 20) << " MiB";
  return size;
}

LogicalResult exportTosa(ModuleOp original, raw_ostream &os) {
  OwningOpRef<ModuleOp> copy = original.clone();
  ModuleOp module = *copy;
  func::FuncOp entry = getEntryFunction(module);
  if (!entry)
    return emitError(module.getLoc(), "the module has no public function");
  SmallVector<func::FuncOp> functions = {entry};
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && function != entry)
      functions.push_back(function);
  FailureOr<uint64_t> size = checkModule(module);
  if (failed(size))
    return failure();

  restorePadRanks(module);
  File file(*size);
  for (auto variable : module.getOps<tosa::VariableOp>())
    file.variables[variable.getSymNameAttr()] = variable;
  for (func::FuncOp function : functions)
    file.blocks.emplace_back(
        &function.front(),
        file.nameRegion(file.blocks.empty() ? "main" : function.getName()));
  SmallVector<Object> regions;
  // Writing a block adds those of its branches and loops.
  while (regions.size() < file.blocks.size()) {
    auto [block, name] = file.blocks[regions.size()];
    Object written = BlockWriter(file, regions.empty() ? "" : name + "/")
                         .write(*block, name);
    if (written.IsNull())
      return failure();
    Table region(file.builder);
    region.object(file.string(name));
    regions.push_back(region.object(file.list(written)).finish());
  }

  // Version 1.0.0, and not a draft.
  Object version =
      Table(file.builder).word(1).word(0).word(0).byte(false).finish();
  file.builder.Finish(
      Table(file.builder).object(version).object(file.list(regions)).finish(),
      "TOSA");
  os << llvm::toStringRef(
      ArrayRef(file.builder.GetBufferPointer(), file.builder.GetSize()));
  return success();
}

} // namespace mlir::tosa_opt
