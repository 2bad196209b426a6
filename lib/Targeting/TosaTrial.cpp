//===- TosaTrial.cpp - Find out by converting -----------------------------===//
//
// In the copy, each operator has a location that points to its original. What
// is made from it inherits that, and so each error names the operator to blame.
//
//===----------------------------------------------------------------------===//

#include "Targeting/TosaTrial.h"

#include "Builder/TosaBuilder.h"
#include "Support/Constants.h"
#include "Targeting/Operators.h"
#include "tosa-opt/Conversion/TFToTosa.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/ScopeExit.h"

namespace mlir::tosa_opt::targeting {

static LogicalResult runPass(ModuleOp module, std::unique_ptr<Pass> pass) {
  PassManager manager(module.getContext());
  manager.enableVerifier(false);
  manager.addPass(std::move(pass));
  return manager.run(module);
}

RescaleRounding TosaProfile::getRounding(RescaleRounding wanted) const {
  return llvm::is_contained(extensions, tosa::Extension::doubleround)
             ? wanted
             : RescaleRounding::Single;
}

/// Whether `value` is a constant of i32 that f32 holds with all its neighbours.
static bool isSmallConstant(Value value) {
  ElementsAttr elements = getTosaConstant(value);
  return elements && elements.getElementType().isInteger(32) &&
         llvm::all_of(readInts(elements), llvm::isInt<24>);
}

/// Rounding to f32 moves no integer onto or past a small constant.
static void compareInFloat(TosaBuilder &b, Operation *op) {
  for (OpOperand &operand : op->getOpOperands()) {
    Value integer = operand.get();
    operand.set(b.cast(integer, b.f32));
    if (integer.use_empty())
      integer.getDefiningOp()->erase();
  }
}

/// Moves the upper and the lower half of each i32 as a float of its own.
static void moveInFloat(TosaBuilder &b, Operation *op) {
  constexpr int kBase = 1 << 16;
  auto move = [&](Value half) {
    half = b.cast(half, b.f32);
    Operation *copy = b.builder.clone(*op);
    copy->setOperand(0, half);
    Value moved = copy->getResult(0);
    moved.setType(getTensorType(moved).clone(b.f32));
    return b.cast(moved, b.i32);
  };
  Value x = op->getOperand(0);
  Value upper = b.div(x, kBase);
  Value lower = move(b.sub(x, b.mul(upper, kBase)));
  op->getResult(0).replaceAllUsesWith(b.add(b.mul(move(upper), kBase), lower));
  op->erase();
}

/// The float profile computes indices and counters in i32, but can neither
/// compare nor move them.
void TosaProfile::adapt(ModuleOp module) const {
  if (profile != tosa::Profile::pro_fp)
    return;
  module.walk([](Operation *op) {
    OpBuilder builder(op);
    TosaBuilder b(builder, op->getLoc());
    if (isa<tosa::EqualOp, tosa::GreaterEqualOp, tosa::GreaterOp>(op) &&
        llvm::any_of(op->getOperands(), isSmallConstant))
      compareInFloat(b, op);
    else if (isa<tosa::GatherOp, tosa::ReshapeOp, tosa::ReverseOp,
                 tosa::SliceOp, tosa::TileOp, tosa::TransposeOp>(op) &&
             getElementType(op->getOperand(0)) == b.i32)
      moveInFloat(b, op);
  });
}

LogicalResult TosaProfile::validate(ModuleOp module) const {
  DictionaryAttr attributes = module->getAttrDictionary();
  module->setAttr(tosa::TargetEnvAttr::name,
                  tosa::TargetEnvAttr::get(
                      module.getContext(), tosa::SpecificationVersion::V_1_0,
                      tosa::Level::eightK, profile, extensions));
  tosa::TosaValidationOptions options;
  options.strictOpSpecAlignment = true;
  LogicalResult result = runPass(module, tosa::createTosaValidation(options));
  module->setAttrs(attributes);
  return result;
}

/// Gives each quantized result of `op` a use that stays. Otherwise the
/// conversion would merge a reshape into the next, and one be blamed for both.
static void keepQuantizedResults(Operation *op, Location loc) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults())
    if (isa<quant::QuantizedType>(getElementTypeOrSelf(result)))
      tosa::CustomOp::create(builder, loc, TypeRange(), "keep", "", "", result);
}

static OwningOpRef<ModuleOp> makeCopy(ModuleOp module) {
  IRMapping mapping;
  OwningOpRef<ModuleOp> copy = cast<ModuleOp>(module->clone(mapping));
  module.walk([&](Operation *op) {
    mapping.lookup(op)->setLoc(OpaqueLoc::get(op, module.getContext()));
  });
  for (Operation *op : collectOperators(*copy))
    keepQuantizedResults(op, copy->getLoc());
  return copy;
}

/// The op that a location in the copy points to, if any.
static Operation *findTagged(Location loc) {
  auto tag = loc->findInstanceOf<OpaqueLoc>();
  return tag ? OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(tag)
             : nullptr;
}

/// All that a profile or a level asks about a TOSA op without regions.
static Attribute getKind(Operation *op) {
  Builder b(op);
  SmallVector<Attribute> facts = {
      op->getName().getIdentifier(), op->getAttrDictionary(),
      TypeAttr::get(
          b.getFunctionType(op->getOperandTypes(), op->getResultTypes()))};
  for (Value operand : op->getOperands()) {
    if (auto shape = operand.getDefiningOp<tosa::ConstShapeOp>())
      facts.push_back(shape.getValues());
    else
      facts.push_back(b.getBoolAttr(operand.getDefiningOp<tosa::ConstOp>()));
  }
  return b.getArrayAttr(facts);
}

/// The validator is slow, so this leaves only one op of each kind, whose
/// location points to itself. Gives each op's original, and the op that stands
/// for it.
static SmallVector<std::pair<Operation *, Operation *>>
keepSamples(ModuleOp copy) {
  SmallVector<Operation *> ops, constants;
  copy.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa_and_nonnull<tosa::TosaDialect>(op->getDialect()) &&
        !isa<tosa::YieldOp>(op))
      (isa<tosa::ConstOp, tosa::ConstShapeOp>(op) ? constants : ops)
          .push_back(op);
  });
  DenseMap<Attribute, Operation *> byKind;
  SmallVector<std::pair<Operation *, Operation *>> samples;
  IRRewriter rewriter(copy.getContext());
  for (Operation *op : ops) {
    Operation *sample = op->getNumRegions() != 0
                            ? op
                            : byKind.try_emplace(getKind(op), op).first->second;
    samples.emplace_back(findTagged(op->getLoc()), sample);
    if (sample == op) {
      op->setLoc(OpaqueLoc::get(op, copy.getContext()));
      continue;
    }
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<UnrealizedConversionCastOp>(
        op, op->getResultTypes(), ValueRange());
  }
  for (Operation *constant : constants)
    if (constant->use_empty())
      constant->erase();
  return samples;
}

/// A message of the conversion or the validator, as a clause about an operator.
static std::string getReason(StringRef message) {
  message = message.trim();
  if (StringRef reason = message.split("' to TOSA: ").second; !reason.empty())
    return reason.str();
  auto [name, complaint] = message.split("' op ");
  if (!name.consume_front("'") || !name.starts_with("tosa."))
    return message.str();
  complaint.consume_front("illegal: ");
  return ("it needs " + name + ": " + complaint).str();
}

Target::Problems tryConverting(ModuleOp module, LegalizeTFLOptions options,
                               const std::optional<TosaProfile> &profile) {
  module.getContext()->loadDialect<tosa::TosaDialect>();
  // Printing the op for each of many errors would take quadratic time.
  MLIRContext *context = module.getContext();
  bool printsOps = context->shouldPrintOpOnDiagnostic();
  context->printOpOnDiagnostic(false);
  llvm::scope_exit restore([&] { context->printOpOnDiagnostic(printsOps); });

  DenseMap<Operation *, std::string> reasons;
  std::string firstError;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    Operation *op = findTagged(diagnostic.getLocation());
    if (!op)
      return failure();
    std::string message = diagnostic.str();
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return success();
    if (firstError.empty())
      firstError = message;
    // Equal constants are merged. Their users are refused too.
    if (!StringRef(message).starts_with("'tosa.const'"))
      reasons.try_emplace(op, getReason(message));
    return success();
  });

  if (profile)
    options.rounding = profile->getRounding(options.rounding);
  options.allowUnconverted = true;
  OwningOpRef<ModuleOp> copy = makeCopy(module);
  bool isWellFormed =
      succeeded(runPass(*copy, createLegalizeTFAndTFLPass(options)));
  SmallVector<Operation *> operators = collectOperators(module);
  if (!isWellFormed) {
    for (Operation *op : operators)
      reasons.try_emplace(op, "the model does not convert: " + firstError);
  } else if (!collectOperators(*copy).empty()) {
    // Only a conversion that may leave nothing gives its reasons.
    options.allowUnconverted = false;
    (void)runPass(*makeCopy(module), createLegalizeTFAndTFLPass(options));
  }
  if (isWellFormed && profile) {
    profile->adapt(*copy);
    auto samples = keepSamples(*copy);
    (void)profile->validate(*copy);
    for (auto [original, sample] : samples)
      if (std::string reason = reasons.lookup(sample); !reason.empty())
        reasons.try_emplace(original, std::move(reason));
  }

  Target::Problems problems;
  for (Operation *op : operators)
    if (auto reason = reasons.find(op); reason != reasons.end())
      problems[op] = std::move(reason->second);
  return problems;
}

} // namespace mlir::tosa_opt::targeting
