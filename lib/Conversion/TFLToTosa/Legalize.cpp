//===- Legalize.cpp - Runs the conversion to TOSA -------------------------===//

#include "Conversion/TFLToTosa/Legalize.h"

#include "Conversion/TFLToTosa/Resources.h"
#include "Dialect/TF/IR/Node.h"
#include "Support/Boundary.h"
#include "Support/Constants.h"
#include "Support/DeadOps.h"
#include "Support/Trial.h"
#include "Transforms/CleanUp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt {

static bool isSourceOp(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return isa<TensorType>(constant.getType());
  return op->getName().getDialectNamespace() == "tfl" || tf::isTensorFlow(op) ||
         op->getName().getStringRef() == "quant.scast";
}

static void configureTarget(ConversionTarget &target,
                            const TypeConverter &types,
                            const FrontEnd &frontEnd) {
  // A source op is neither legal nor illegal: it is converted if it can be.
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    bool isWanted =
        isSourceOp(op) && !(frontEnd.isExcluded && frontEnd.isExcluded(op));
    return isWanted ? std::nullopt : std::optional(true);
  });
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp function) {
    return types.isSignatureLegal(function.getFunctionType());
  });
  target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(
      [&](Operation *op) { return types.isLegal(op); });
}

void recordSignatures(Operation *root, const TypeConverter &converter) {
  auto convert = [&](TypeRange range) {
    return llvm::map_to_vector(
        range, [&](Type type) { return converter.convertType(type); });
  };
  root->walk([&](func::FuncOp function) {
    boundary::recordSignature(
        function, FunctionType::get(function.getContext(),
                                    convert(function.getArgumentTypes()),
                                    convert(function.getResultTypes())));
  });
}

/// Removes the patterns that the options rule out. Fails on an unknown label.
static LogicalResult selectPatterns(Operation *root,
                                    RewritePatternSet &patterns,
                                    const LegalizeTFLOptions &options) {
  auto &list = patterns.getNativePatterns();
  for (const std::string &label : llvm::concat<const std::string>(
           options.disablePatterns, options.enablePatterns))
    if (llvm::none_of(list, [&](const auto &pattern) {
          return pattern->getDebugName() == label;
        }))
      return emitError(root->getLoc(), "no pattern has the label '")
             << label << "'; a label is TFL and an op's name, as TFLConv2D";
  llvm::erase_if(list, [&](const auto &pattern) {
    StringRef label = pattern->getDebugName();
    bool isEnabled = options.enablePatterns.empty() || label == "TFLConst" ||
                     llvm::is_contained(options.enablePatterns, label);
    return !isEnabled || llvm::is_contained(options.disablePatterns, label);
  });
  return success();
}

/// An unconverted op may use a constant that was converted, through `cast`.
/// This gives it a tfl constant again.
static void restoreConstant(UnrealizedConversionCastOp cast) {
  if (cast->getNumOperands() != 1 || cast->getNumResults() != 1)
    return;
  ElementsAttr elements = getTosaConstant(cast->getOperand(0));
  auto type = dyn_cast<RankedTensorType>(cast->getResult(0).getType());
  if (!elements || !type ||
      type.getShape() != elements.getShapedType().getShape())
    return;
  Type element = type.getElementType();
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  ConstantBytes bytes = *ConstantBytes::get(elements);
  elements =
      getElementBytes(element) == getElementBytes(elements.getElementType())
          ? reinterpretConstant(elements, type.clone(element))
          : makeIntConstant(type.clone(element),
                            [&](int64_t i) { return bytes.getInt(i); });
  OpBuilder builder(cast);
  cast->getResult(0).replaceAllUsesWith(
      tfl::createConstant(builder, cast.getLoc(), type, elements));
}

/// The reason for an op that has no pattern.
static std::string explainMissingPattern(Operation *op) {
  for (Type type : llvm::concat<Type>(llvm::to_vector(op->getOperandTypes()),
                                      llvm::to_vector(op->getResultTypes())))
    if (auto tensor = dyn_cast<TensorType>(type);
        tensor && isa<OpaqueType>(tensor.getElementType()) &&
        !isa<tfl::CustomOp>(op))
      return explainUnsupportedType(type);
  StringRef name = op->getName().stripDialect();
  if (name.contains_insensitive("random") || name.contains("rng") ||
      name.equals_insensitive("multinomial"))
    return "TOSA has no random numbers";
  if (name.equals_insensitive("where") || name.equals_insensitive("unique"))
    return "the shape of its result depends on its input's values";
  if (name == "lsh_projection")
    return "it needs a 64-bit hash of its input's bytes";
  if (name == "call" || name == "concat_embeddings" || name == "delegate" ||
      name == "stablehlo_custom_call")
    return "LiteRT does not define what it computes";
  if (auto custom = dyn_cast<tfl::CustomOp>(op)) {
    std::string code;
    llvm::raw_string_ostream stream(code);
    llvm::printEscapedString(custom.getCustomCode(), stream);
    return "the custom operator '" + code + "' is not supported";
  }
  if (!isSourceOp(op))
    return "the operator is not supported: it is not TFL or TF. A model that "
           "is lowered already goes straight to tosa-run";
  return "the operator is not supported";
}

/// Whether to report `op` if it is not converted.
static bool isLeftover(Operation *op) {
  if (isa<func::FuncOp, func::ReturnOp, func::CallOp, ModuleOp,
          UnrealizedConversionCastOp, tfl::NoValueOp, tfl::YieldOp>(op))
    return false;
  // A state stays because the op that it belongs to does.
  if (op->getNumResults() == 1 && tfl::isVariable(op->getResult(0)))
    return !llvm::all_of(op->getUsers(), isSourceOp);
  return !isa_and_nonnull<tosa::TosaDialect>(op->getDialect());
}

/// Runs the dialect conversion, and gives the ops that it leaves. On a module,
/// it first declares the variables, and those of recurrent ops in `states`.
static FailureOr<SmallVector<Refusal>>
convert(Operation *root, const LegalizeTFLOptions &options,
        const FrontEnd &frontEnd, std::optional<RecurrentStates> &states) {
  DenseMap<Operation *, std::string> reasons;
  auto noteReason = [&](const Refusal &refusal) {
    reasons[refusal.op] = refusal.reason;
  };
  if (auto module = dyn_cast<ModuleOp>(root)) {
    if (options.enablePatterns.empty())
      llvm::for_each(convertResources(module, options.version), noteReason);
    states.emplace(module);
  }

  TypeConverter types;
  populateTFLToTosaTypeConversions(types, options.version);
  recordSignatures(root, types);
  ConversionTarget target(*root->getContext());
  configureTarget(target, types, frontEnd);

  RewritePatternSet patterns(root->getContext());
  TFLToTosaPatternOptions patternOptions = {
      options.rounding,    states ? &*states : nullptr,
      noteReason,          options.kernels,
      options.approximate, options.weights,
      options.hybrid,      options.version};
  populateTFLToTosaPatterns(types, patterns, patternOptions);
  if (PatternList list(types, patterns, patternOptions); frontEnd.populate)
    frontEnd.populate(list);
  if (failed(selectPatterns(root, patterns, options)))
    return failure();
  if (options.extraPatterns)
    options.extraPatterns(types, patterns);
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                 types);
  populateCallOpTypeConversionPattern(patterns, types);
  populateReturnOpTypeConversionPattern(patterns, types);

  DenseSet<OperationName> inputOps;
  root->walk([&](Operation *op) { inputOps.insert(op->getName()); });
  ConversionConfig config;
  // MLIR's folds of TOSA are not all sound, and the builder has its own.
  config.foldingMode = DialectConversionFoldingMode::Never;
  config.buildMaterializations = false;
  if (failed(applyPartialConversion(root, target, std::move(patterns), config)))
    return failure();
  removeRoundTripCasts(root);
  eraseDeadOps(root);

  SmallVector<Refusal> refusals;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // An op of a kind that the input lacks comes from an extra pattern.
    if (!isLeftover(op) || !inputOps.contains(op->getName()))
      return;
    auto reason = reasons.find(op);
    refusals.emplace_back(op, reason != reasons.end()
                                  ? reason->second
                                  : explainMissingPattern(op));
    if (frontEnd.explain)
      frontEnd.explain(refusals.back());
  });
  return refusals;
}

FailureOr<SmallVector<Refusal>> tryToLegalize(Operation *copy,
                                              const LegalizeTFLOptions &options,
                                              const FrontEnd &frontEnd) {
  std::optional<RecurrentStates> states;
  return convert(copy, options, frontEnd, states);
}

void reportRefusal(const Refusal &refusal) {
  std::string name = tf::describeOperator(refusal.op);
  if (name.empty())
    name = ("'" + refusal.op->getName().getStringRef() + "'").str();
  emitError(refusal.op->getLoc(), "cannot convert ")
      << name << " to TOSA: " << refusal.reason;
}

/// Tells of each op that the user wrote once, however many ops it has become.
static void announce(ArrayRef<Refusal> refusals,
                     const LegalizeTFLOptions &options) {
  DenseSet<Location> translated;
  for (const Refusal &refusal : refusals) {
    Operation *op = refusal.op;
    bool isTranslated =
        !tf::isTensorFlow(op) && !tf::describeOperator(op).empty();
    if (refusal.reason.empty() ||
        (isTranslated && !translated.insert(op->getLoc()).second))
      continue;
    if (options.onRefusal)
      options.onRefusal(refusal);
    if (!options.allowUnconverted)
      reportRefusal(refusal);
  }
}

/// Reports the signatures and casts that TOSA cannot have, once all ops are
/// converted.
static LogicalResult verifyBoundaries(Operation *root) {
  bool isValid = true;
  root->walk([&](func::FuncOp function) {
    for (auto [what, types] :
         {std::pair("argument", function.getArgumentTypes()),
          std::pair("result", function.getResultTypes())})
      for (auto [i, type] : llvm::enumerate(types)) {
        std::string problem = explainUnsupportedType(type);
        if (problem.empty() &&
            llvm::is_contained(cast<TensorType>(type).getShape(), 0))
          problem = "TOSA has no tensor without elements";
        if (problem.empty())
          continue;
        emitError(function.getLoc(), "cannot convert ")
            << what << " " << i << " of '" << function.getName()
            << "' to TOSA: " << problem;
        isValid = false;
      }
  });
  root->walk([&](UnrealizedConversionCastOp cast) {
    emitError(cast.getLoc(), "cannot convert between ")
        << cast->getOperandTypes() << " and " << cast->getResultTypes()
        << " in TOSA";
    isValid = false;
  });
  return success(isValid);
}

/// Whether `root` has a dynamic size, or an int64 that is not a constant.
static bool mayNeedDraft(Operation *root) {
  auto isBeyond = [](Value value) {
    auto type = dyn_cast<TensorType>(value.getType());
    return type &&
           (!type.hasStaticShape() ||
            (type.getElementType().isInteger(64) && !tfl::getConstant(value)));
  };
  return root
      ->walk([&](Operation *op) -> WalkResult {
        return failure(llvm::any_of(op->getOperands(), isBeyond));
      })
      .wasInterrupted();
}

/// Notes on each refusal whether the draft would lift it. `trial` is of the
/// model as it was before the conversion.
static void suggestDraft(MutableArrayRef<Refusal> refusals, Trial &trial,
                         LegalizeTFLOptions options, const FrontEnd &frontEnd) {
  options.version = TosaVersion::V1_1Draft;
  trial.traceOriginals();
  FailureOr<SmallVector<Refusal>> left =
      tryToLegalize(trial.getRoot(), options, frontEnd);
  if (failed(left))
    return;
  DenseSet<Operation *> stay;
  for (const Refusal &refusal : *left)
    stay.insert(trial.findOriginal(refusal.op));
  for (Refusal &refusal : refusals)
    if (!refusal.reason.empty() && !stay.contains(refusal.op))
      refusal.reason += "; tosa-version=1.1-draft converts it";
}

LogicalResult legalizeToTosa(Operation *root, const LegalizeTFLOptions &options,
                             const FrontEnd &frontEnd) {
  std::optional<RecurrentStates> states;
  std::optional<Trial> draft;
  if (options.version == TosaVersion::V1_0 && !options.allowUnconverted &&
      mayNeedDraft(root))
    draft.emplace(root);
  auto refusals = convert(root, options, frontEnd, states);
  if (failed(refusals))
    return failure();
  if (draft && !refusals->empty())
    suggestDraft(*refusals, *draft, options, frontEnd);
  announce(*refusals, options);
  if (options.allowUnconverted)
    root->walk(restoreConstant);
  else if (!refusals->empty() || failed(verifyBoundaries(root)))
    return failure();
  return states ? states->finish() : success();
}

} // namespace mlir::tosa_opt
