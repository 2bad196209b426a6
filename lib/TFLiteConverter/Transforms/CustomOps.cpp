//===- CustomOps.cpp - TF ops that have no builtin ------------------------===//

#include "TFLiteConverter/Transforms/CustomOps.h"

#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Translate.h"
#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "TFLiteConverter/Transforms/CustomOptions.h"
#include "TFLiteConverter/Transforms/KnownOps.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

namespace mlir::tosa_opt::converter {

#define GEN_PASS_DEF_TFTOCUSTOMPASS
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h.inc"

FailureOr<OpDefs> readOpDefs(ArrayRef<std::string> texts, Location loc) {
  OpDefs defs = getLiteRTOpDefs(loc.getContext());
  for (auto [i, text] : llvm::enumerate(texts))
    if (llvm::Error error = parseOpDefs(text, loc.getContext(), defs))
      return emitError(loc, "custom OpDef ")
             << i + 1 << " is malformed at "
             << llvm::toString(std::move(error));
  return defs;
}

//===----------------------------------------------------------------------===//
// Recurrent ops
//===----------------------------------------------------------------------===//

/// Of the op's results, the builtin has only the last: the output sequence.
template <typename BuiltinOp>
static LogicalResult replaceHint(Operation *op) {
  if (op->getNumResults() == 0 ||
      !llvm::all_of(op->getResults().drop_back(),
                    [](Value result) { return result.use_empty(); }))
    return op->emitOpError("can give only its last result in LiteRT");
  if (failed(tf::verifyAttr<ArrayAttr>(op, "_tflite_input_indices", "a list")))
    return failure();
  IRRewriter rewriter(op);
  Location loc = tf::getDerivedLocation(op);
  Value none = tfl::NoValueOp::create(rewriter, loc, rewriter.getNoneType(),
                                      rewriter.getUnitAttr());
  SmallVector<Value> operands(BuiltinOp::getBuiltinInfo().numOperands, none);
  auto places = op->getAttrOfType<ArrayAttr>("_tflite_input_indices");
  for (auto [i, operand] : llvm::enumerate(op->getOperands())) {
    uint64_t place = places ? UINT64_MAX : i;
    if (places && i < places.size())
      if (auto index = dyn_cast<IntegerAttr>(places[i]))
        place = index.getValue().getLimitedValue();
    if (place >= operands.size())
      return op->emitOpError("has no place in the builtin for operand ") << i;
    operands[place] = operand;
  }

  NamedAttrList attributes;
  attributes.set("fused_activation_function", rewriter.getStringAttr("TANH"));
  attributes.set("time_major", rewriter.getBoolAttr(true));
  if constexpr (std::is_same_v<BuiltinOp, tfl::UnidirectionalSequenceLSTMOp>)
    attributes.set("cell_clip", rewriter.getF32FloatAttr(10));
  Value output = op->getResults().back();
  auto builtin =
      BuiltinOp::create(rewriter, loc, output.getType(), operands, attributes);
  output.replaceAllUsesWith(builtin);
  op->erase();
  return verify(builtin);
}

LogicalResult replaceRecurrentHints(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    if (tf::isOperator(op, {"UnidirectionalSequenceLstm"}))
      return replaceHint<tfl::UnidirectionalSequenceLSTMOp>(op);
    if (tf::isOperator(op, {"UnidirectionalSequenceRnn"}))
      return replaceHint<tfl::UnidirectionalSequenceRNNOp>(op);
    return success();
  });
  return failure(result.wasInterrupted());
}

//===----------------------------------------------------------------------===//
// Flex and custom ops
//===----------------------------------------------------------------------===//

/// Sets the attributes that follow from `types`. Returns whether `arguments`
/// account for just those.
static bool deriveAttributes(ArrayRef<OpDef::Argument> arguments,
                             TypeRange types, NamedAttrList &attributes,
                             Builder &builder) {
  // The lists share evenly what the single tensors leave.
  size_t lists = llvm::count_if(
      arguments, [](const OpDef::Argument &each) { return each.isList(); });
  size_t singles = arguments.size() - lists;
  if (types.size() < singles)
    return false;
  size_t length = lists ? (types.size() - singles) / lists : 0;
  auto set = [&](StringRef name, Attribute value) {
    if (!name.empty() && !attributes.get(name))
      attributes.set(name, value);
  };
  for (const OpDef::Argument &argument : arguments) {
    size_t count = argument.isList() ? length : 1;
    SmallVector<Type> elements =
        llvm::map_to_vector(types.take_front(count),
                            [](Type t) { return getElementTypeOrSelf(t); });
    types = types.drop_front(count);
    set(argument.numberAttr, builder.getI64IntegerAttr(count));
    set(argument.typeListAttr, builder.getTypeArrayAttr(elements));
    if (!elements.empty())
      set(argument.typeAttr, TypeAttr::get(elements.front()));
  }
  return types.empty();
}

/// The attributes of the node, without those for TensorFlow's own bookkeeping.
static NamedAttrList getNodeAttributes(Operation *op) {
  NamedAttrList all(
      dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()));
  for (NamedAttribute attribute : op->getAttrs())
    all.set(attribute.getName(), attribute.getValue());
  NamedAttrList attributes;
  for (NamedAttribute attribute : all)
    if (StringRef name = attribute.getName();
        name != "device" && name != "name" && !name.starts_with("_") &&
        !name.contains('.'))
      attributes.push_back(attribute);
  return attributes;
}

static llvm::Expected<std::string> getCustomOptions(Operation *op,
                                                    const OpDef *def) {
  NamedAttrList attributes = getNodeAttributes(op);
  if (!def)
    return encodeCustomOptions(attributes);
  Builder builder(op->getContext());
  if (!deriveAttributes(def->inputs, op->getOperandTypes(), attributes,
                        builder) ||
      !deriveAttributes(def->outputs, op->getResultTypes(), attributes,
                        builder))
    return llvm::createStringError(
        "its OpDef has %zu input(s) and %zu output(s)", def->inputs.size(),
        def->outputs.size());
  for (const OpDef::Attr &attr : def->attrs) {
    if (attributes.get(attr.name))
      continue;
    if (attr.isRequired)
      return llvm::createStringError("it lacks the attribute '" + attr.name +
                                     "'");
    if (attr.defaultValue)
      attributes.set(attr.name, attr.defaultValue);
  }
  return encodeCustomOptions(attributes);
}

static llvm::Expected<std::string> getFlexOptions(Operation *op,
                                                  const OpDef &def) {
  NamedAttrList attributes = getNodeAttributes(op);
  Builder builder(op->getContext());
  deriveAttributes(def.inputs, op->getOperandTypes(), attributes, builder);
  deriveAttributes(def.outputs, op->getResultTypes(), attributes, builder);
  // An op that makes an empty list has its element type only in the result's.
  if (tf::isOperator(op, {"EmptyTensorList", "TensorListReserve"}) &&
      op->getNumResults() == 1)
    if (TensorType item = tf::getSubtype(op->getResult(0).getType()))
      attributes.set("element_dtype", TypeAttr::get(item.getElementType()));
  return encodeFlexOptions(tf::getOperatorName(op), op->getNumOperands(),
                           attributes);
}

static llvm::Error makeCustomOp(Operation *op, const OpDefs &defs,
                                bool selectTFOps, bool allowCustomOps) {
  StringRef name = tf::getOperatorName(op);
  IRRewriter rewriter(op);
  Location loc = tf::getDerivedLocation(op);
  if (auto value = op->getAttrOfType<ElementsAttr>("value");
      value && name == "Const" && op->getNumResults() == 1) {
    rewriter.replaceOp(
        op, tfl::createConstant(rewriter, loc, value.getShapedType(), value));
    return llvm::Error::success();
  }
  if (op->getNumRegions() != 0 ||
      !llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return llvm::createStringError("it is not an operator on tensors");

  auto given = defs.find(name);
  const OpDef *def = given == defs.end() ? nullptr : &given->second;
  std::optional<OpDef> own = findTensorFlowOpDef(name);
  bool isFlex = selectTFOps && own;
  if (!isFlex && !allowCustomOps)
    return llvm::createStringError(
        own ? "it needs --target_ops=TFLITE_BUILTINS,SELECT_TF_OPS or "
              "--allow_custom_ops"
            : "it needs --allow_custom_ops");
  llvm::Expected<std::string> options =
      isFlex ? getFlexOptions(op, *own) : getCustomOptions(op, def);
  if (!options)
    return options.takeError();
  rewriter.replaceOp(op,
                     tfl::CustomOp::create(
                         rewriter, loc, op->getResultTypes(), op->getOperands(),
                         rewriter.getStringAttr((isFlex ? "Flex" : "") + name),
                         tfl::ConstBytesAttr::get(op->getContext(), *options)));
  return llvm::Error::success();
}

LogicalResult makeCustomOps(ModuleOp module, const OpDefs &defs,
                            bool selectTFOps, bool allowCustomOps) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (!tf::getOperatorName(op).empty())
      ops.push_back(op);
  });
  if (ops.empty())
    return success();
  DenseMap<Operation *, std::string> reasons;
  for (const Refusal &refusal : tf::explainRefusals(module))
    if (tf::findRule(tf::getOperatorName(refusal.op)))
      reasons[refusal.op] = refusal.reason;
  bool isSound = true;
  for (Operation *op : ops) {
    llvm::Error error = makeCustomOp(op, defs, selectTFOps, allowCustomOps);
    if (!error)
      continue;
    isSound = false;
    InFlightDiagnostic diagnostic = emitError(op->getLoc());
    diagnostic << tf::describeOperator(op) << " has no TFLite builtin";
    if (std::string reason = reasons.lookup(op); !reason.empty())
      diagnostic << " (" << reason << ")";
    diagnostic << ", and " << llvm::toString(std::move(error));
  }
  return success(isSound);
}

namespace {
struct TFToCustomPass : impl::TFToCustomPassBase<TFToCustomPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<OpDefs> defs = readOpDefs(*opDefs, module.getLoc());
    if (failed(defs) || failed(replaceRecurrentHints(module)) ||
        failed(makeCustomOps(module, *defs, selectTFOps, allowCustomOps)))
      signalPassFailure();
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h.inc"
} // namespace

void registerConverterPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt::converter
