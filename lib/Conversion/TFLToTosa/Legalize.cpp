//===- Legalize.cpp - Runs the conversion to TOSA -------------------------===//

#include "Conversion/TFLToTosa/Legalize.h"

#include "Conversion/TFLToTosa/Recurrent/States.h"
#include "Conversion/TFLToTosa/Resources.h"
#include "Dialect/TF/IR/Node.h"
#include "Support/Boundary.h"
#include "Support/Constants.h"
#include "Support/SourceLocation.h"
#include "Transforms/CleanUp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/CSE.h"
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

static void recordBoundary(func::FuncOp function, const TypeConverter &types) {
  auto convert = [&](TypeRange range) {
    return llvm::map_to_vector(
        range, [&](Type type) { return types.convertType(type); });
  };
  boundary::recordSignature(
      function, FunctionType::get(function.getContext(),
                                  convert(function.getArgumentTypes()),
                                  convert(function.getResultTypes())));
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

/// Gives an op that stays the constant that it had, in place of a cast of the
/// converted one.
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

static void eraseDeadOps(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && isOpTriviallyDead(op))
      op->erase();
  });
}

/// Branches on one condition differ only in their regions, and MLIR would
/// compare each with all the others. So they are numbered while it looks.
static void eraseDuplicates(Operation *root) {
  static constexpr StringLiteral kNumber = "number";
  IRRewriter rewriter(root->getContext());
  int64_t count = 0;
  root->walk([&](tosa::IfOp op) {
    op->setDiscardableAttr(kNumber, rewriter.getIndexAttr(count++));
  });
  DominanceInfo dominance(root);
  eliminateCommonSubExpressions(rewriter, dominance, root);
  if (count != 0)
    root->walk([](tosa::IfOp op) { op->removeDiscardableAttr(kNumber); });
}

/// Puts a block's constants first, where MLIR's canonical form has them.
static void hoistConstants(Block *block) {
  Operation *firstOther = nullptr;
  for (Operation &op : llvm::make_early_inc_range(*block)) {
    if (!isa<tosa::ConstOp, tosa::ConstShapeOp>(op))
      firstOther = firstOther ? firstOther : &op;
    else if (firstOther)
      op.moveBefore(firstOther);
  }
}

/// Why an op is left that no pattern tried.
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

/// Whether `op` is worth naming when it is left.
static bool isLeftover(Operation *op) {
  if (isa<func::FuncOp, func::ReturnOp, func::CallOp, ModuleOp,
          UnrealizedConversionCastOp, tfl::NoValueOp, tfl::YieldOp>(op))
    return false;
  // A state stays because the op that it belongs to does.
  if (op->getNumResults() == 1 && tfl::isVariable(op->getResult(0)))
    return !llvm::all_of(op->getUsers(), isSourceOp);
  return !isa_and_nonnull<tosa::TosaDialect>(op->getDialect());
}

FailureOr<Leftovers> convertToTosa(Operation *root,
                                   const LegalizeTFLOptions &options,
                                   const FrontEnd &frontEnd) {
  MLIRContext *context = root->getContext();
  TypeConverter types;
  populateTFLToTosaTypeConversions(types);
  ConversionTarget target(*context);
  configureTarget(target, types, frontEnd);

  Refusals refusals;
  OperatorStates states;
  RewritePatternSet patterns(context);
  PatternList list(types, patterns, options.rounding, &refusals);
  list.states = &states;
  populateAllFamilies(list);
  if (frontEnd.populate)
    frontEnd.populate(list);
  if (failed(selectPatterns(root, patterns, options)))
    return failure();
  if (options.extraPatterns)
    options.extraPatterns(types, patterns);
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                 types);
  populateCallOpTypeConversionPattern(patterns, types);
  populateReturnOpTypeConversionPattern(patterns, types);

  if (auto module = dyn_cast<ModuleOp>(root)) {
    if (options.enablePatterns.empty())
      refusals.insert_range(convertResources(module));
    states.declare(module);
  }

  DenseSet<OperationName> present;
  root->walk([&](Operation *op) {
    present.insert(op->getName());
    if (auto function = dyn_cast<func::FuncOp>(op))
      recordBoundary(function, types);
  });
  ConversionConfig config;
  // MLIR's folds of TOSA are not all sound, and the builder has its own.
  config.foldingMode = DialectConversionFoldingMode::Never;
  config.buildMaterializations = false;
  if (failed(applyPartialConversion(root, target, std::move(patterns), config)))
    return failure();
  removeRoundTripCasts(root);
  eraseDeadOps(root);
  if (failed(states.finish(root)))
    return failure();

  Leftovers leftovers;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // An op of a dialect that the input lacks comes from an extra pattern.
    if (!isLeftover(op) || !present.contains(op->getName()))
      return;
    auto refusal = refusals.find(op);
    leftovers[op] =
        refusal != refusals.end() ? refusal->second : explainMissingPattern(op);
    if (frontEnd.explain)
      frontEnd.explain(op, leftovers[op]);
  });
  return leftovers;
}

/// Names the op that the user wrote, once however many ops it has become.
static void reportLeftovers(const Leftovers &leftovers) {
  DenseSet<std::pair<Location, StringRef>> reported;
  for (const auto &[op, reason] : leftovers) {
    std::string name = tf::describeOperator(op);
    bool isDerived = !name.empty() && !tf::isTensorFlow(op);
    if (name.empty())
      name = ("'" + op->getName().getStringRef() + "'").str();
    if (!reason.empty() &&
        (!isDerived ||
         reported.insert({op->getLoc(), getOperatorPlace(op->getLoc())})
             .second))
      emitError(op->getLoc(), "cannot convert ")
          << name << " to TOSA: " << reason;
  }
}

/// Reports what keeps `root` from being TOSA when no op is to blame.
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

LogicalResult legalizeToTosa(Operation *root, const LegalizeTFLOptions &options,
                             const FrontEnd &frontEnd) {
  auto leftovers = convertToTosa(root, options, frontEnd);
  if (failed(leftovers))
    return failure();
  if (options.allowUnconverted) {
    root->walk(restoreConstant);
  } else {
    reportLeftovers(*leftovers);
    if (!leftovers->empty() || failed(verifyBoundaries(root)))
      return failure();
  }

  reducePadRanks(root);
  eraseDuplicates(root);
  eraseDeadOps(root);
  isolateRegions(root);
  root->walk(hoistConstants);
  return success();
}

} // namespace mlir::tosa_opt
