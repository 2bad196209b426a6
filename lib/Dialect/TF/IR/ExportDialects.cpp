//===- ExportDialects.cpp - The dialects around tf ops --------------------===//

#include "Dialect/TF/IR/ExportDialects.h"

#include "tosa-opt/Dialect/TF/IR/TFDialect.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::tosa_opt::tf {

using Operands = SmallVector<OpAsmParser::UnresolvedOperand>;

static Type getExecutorType(MLIRContext *context, StringRef name) {
  return OpaqueType::get(
      StringAttr::get(context, TFExecutorDialect::getDialectNamespace()), name);
}

Type TFExecutorDialect::getControlType(MLIRContext *context) {
  return getExecutorType(context, "control");
}

/// `%a, %b : A, B`, or nothing.
static ParseResult parseTerminator(OpAsmParser &parser, OperationState &state) {
  Operands operands;
  SmallVector<Type> types;
  SMLoc loc = parser.getCurrentLocation();
  return failure(parser.parseOperandList(operands) ||
                 (!operands.empty() && parser.parseColonTypeList(types)) ||
                 parser.resolveOperands(operands, types, loc, state.operands) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

/// Ends the op's region with `terminator`, and gives the op a result for each
/// tensor that it passes on. With `wrapped`, those are the wrapped op's.
static void finishRegion(OperationState &state, StringRef terminator,
                         Operation *wrapped = nullptr) {
  Region &region = *state.regions.front();
  Block &block = region.empty() ? region.emplaceBlock() : region.front();
  if (block.empty() || block.back().getName().getStringRef() != terminator) {
    OperationState end(state.location, terminator);
    if (wrapped)
      end.addOperands(wrapped->getResults());
    block.push_back(Operation::create(end));
  }
  for (Type type : block.back().getOperandTypes())
    if (type != TFExecutorDialect::getControlType(state.getContext()))
      state.addTypes(type);
}

static ParseResult parseGraph(OpAsmParser &parser, OperationState &state) {
  if (parser.parseRegion(*state.addRegion()))
    return failure();
  finishRegion(state, "tf_executor.fetch");
  return parser.parseOptionalAttrDict(state.attributes);
}

/// `(%control, ...) wraps <op>`, or the same with a region.
static ParseResult parseIsland(OpAsmParser &parser, OperationState &state) {
  Type control = TFExecutorDialect::getControlType(state.getContext());
  Operands operands;
  if (parser.parseOperandList(operands,
                              OpAsmParser::Delimiter::OptionalParen) ||
      parser.resolveOperands(operands, control, state.operands))
    return failure();
  Region &body = *state.addRegion();
  Operation *wrapped = nullptr;
  if (succeeded(parser.parseOptionalKeyword("wraps"))) {
    Block &block = body.emplaceBlock();
    wrapped = parser.parseGenericOperation(&block, block.begin());
    if (!wrapped)
      return failure();
  } else if (parser.parseRegion(body)) {
    return failure();
  }
  finishRegion(state, "tf_executor.yield", wrapped);
  state.addTypes(control);
  return parser.parseOptionalAttrDict(state.attributes);
}

/// `frame "name" parallel_iterations 10 constant`, after an Enter's operands.
static ParseResult parseFrame(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  std::string frame;
  int64_t iterations = 10;
  if (parser.parseKeyword("frame") || parser.parseString(&frame) ||
      (succeeded(parser.parseOptionalKeyword("parallel_iterations")) &&
       parser.parseInteger(iterations)))
    return failure();
  bool isConstant = succeeded(parser.parseOptionalKeyword("constant"));
  state.addAttribute("frame_name", builder.getStringAttr(frame));
  state.addAttribute("parallel_iterations",
                     builder.getI64IntegerAttr(iterations));
  state.addAttribute("is_constant", builder.getBoolAttr(isConstant));
  return success();
}

/// The signature, without control dependencies, that the single type `data`
/// stands for in the short form of the dataflow op `name`.
static FunctionType expandSignature(Builder &builder, StringRef name,
                                    Type data) {
  Type control = TFExecutorDialect::getControlType(builder.getContext());
  Type token = getExecutorType(builder.getContext(), "token");
  if (name == "Switch")
    return builder.getFunctionType(
        {data, RankedTensorType::get({}, builder.getI1Type())},
        {data, data, control});
  if (name == "Merge")
    return builder.getFunctionType(
        {data, data},
        {data, RankedTensorType::get({}, builder.getI32Type()), control});
  if (name == "NextIteration.Source")
    return builder.getFunctionType({}, {data, token, control});
  if (name == "NextIteration.Sink")
    return builder.getFunctionType({token, data}, {});
  return builder.getFunctionType(data, {data, control});
}

/// The ops of TensorFlow 1's control flow: `%data, %control, ... : T`, where T
/// is the data's type or the op's whole signature.
static ParseResult parseDataflow(OpAsmParser &parser, OperationState &state) {
  StringRef name = state.name.getStringRef().split('.').second;
  Type control = TFExecutorDialect::getControlType(state.getContext());
  SMLoc loc = parser.getCurrentLocation();
  Operands token, operands;
  if (parser.parseOperandList(token, OpAsmParser::Delimiter::OptionalSquare) ||
      parser.parseOperandList(operands) ||
      (name == "Enter" && parseFrame(parser, state)))
    return failure();
  operands.insert(operands.begin(), token.begin(), token.end());

  Type type = parser.getBuilder().getFunctionType({}, control);
  if (name != "ControlTrigger" && parser.parseColonType(type))
    return failure();
  auto signature = dyn_cast<FunctionType>(type);
  if (!signature)
    signature = expandSignature(parser.getBuilder(), name, type);
  SmallVector<Type> inputs(signature.getInputs());
  inputs.resize(std::max(inputs.size(), operands.size()), control);
  state.addTypes(signature.getResults());
  return failure(
      parser.resolveOperands(operands, inputs, loc, state.operands) ||
      parser.parseOptionalAttrDict(state.attributes));
}

TFExecutorDialect::TFExecutorDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context,
              TypeID::get<TFExecutorDialect>()) {
  context->loadDialect<TFDialect>();
  allowUnknownOperations();
  allowUnknownTypes();
}

std::optional<Dialect::ParseOpHook>
TFExecutorDialect::getParseOperationHook(StringRef opName) const {
  StringRef name = opName.split('.').second;
  if (name == "graph")
    return ParseOpHook(parseGraph);
  if (name == "island")
    return ParseOpHook(parseIsland);
  if (name == "fetch" || name == "yield")
    return ParseOpHook(parseTerminator);
  if (llvm::is_contained({"ControlTrigger", "Enter", "Exit", "LoopCond",
                          "Merge", "NextIteration.Sink", "NextIteration.Source",
                          "Switch"},
                         name))
    return ParseOpHook(parseDataflow);
  return std::nullopt;
}

TFSavedModelDialect::TFSavedModelDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context,
              TypeID::get<TFSavedModelDialect>()) {
  context->loadDialect<TFDialect>();
  allowUnknownOperations();
}

} // namespace mlir::tosa_opt::tf
