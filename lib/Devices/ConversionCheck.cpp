//===- ConversionCheck.cpp - Find out by converting -----------------------===//
//
// In the copy, each operator has a location that points to its original. What
// is made from it inherits that, and so each error names the operator to blame.
//
//===----------------------------------------------------------------------===//

#include "Devices/ConversionCheck.h"

#include "Builder/Tensors.h"
#include "Devices/Operators.h"
#include "Devices/Parts.h"
#include "Support/Constants.h"
#include "tosa-opt/Conversion/TFToTosa.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/ScopeExit.h"

namespace mlir::tosa_opt::devices {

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

/// Copies `part`, or all of `module` if there is none.
static OwningOpRef<ModuleOp> makeCopy(ModuleOp module, const Part *part) {
  IRMapping mapping;
  auto whole = OpaqueLoc::get(module.getOperation(), module.getContext());
  OwningOpRef<ModuleOp> copy = part ? copyPart(*part, whole, mapping)
                                    : cast<ModuleOp>(module->clone(mapping));
  for (auto [original, op] : mapping.getOperationMap())
    op->setLoc(OpaqueLoc::get(original, module.getContext()));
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

namespace {
class Trial {
public:
  Trial(ModuleOp module, LegalizeTFLOptions options,
        const std::optional<TosaProfile> &profile)
      : module(module), options(std::move(options)), profile(profile) {}
  Device::Problems run();

private:
  LogicalResult noteDiagnostic(Diagnostic &diagnostic);
  LogicalResult convert(ModuleOp copy, bool allowUnconverted);
  LogicalResult tryPart(const Part *part);
  void validate(ModuleOp copy);

  ModuleOp module;
  LegalizeTFLOptions options;
  const std::optional<TosaProfile> &profile;
  DenseMap<Operation *, std::string> reasons;
  std::string firstError;
  /// What the validator said of each kind of TOSA op, or "".
  DenseMap<Attribute, std::string> verdicts;
};
} // namespace

LogicalResult Trial::noteDiagnostic(Diagnostic &diagnostic) {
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
}

/// The validator is slow, so it sees only one op of each kind, whose location
/// points to itself.
void Trial::validate(ModuleOp copy) {
  SmallVector<Operation *> ops, constants;
  copy.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa_and_nonnull<tosa::TosaDialect>(op->getDialect()) &&
        !isa<tosa::YieldOp>(op))
      (isa<tosa::ConstOp, tosa::ConstShapeOp>(op) ? constants : ops)
          .push_back(op);
  });
  SmallVector<std::pair<Operation *, Attribute>> kindsOfOriginals, samples;
  SmallVector<Operation *> repeats;
  for (Operation *op : ops) {
    auto pointToItself = [&] { return OpaqueLoc::get(op, copy.getContext()); };
    Attribute kind = op->getNumRegions() == 0 ? getKind(op) : pointToItself();
    kindsOfOriginals.emplace_back(findTagged(op->getLoc()), kind);
    if (verdicts.try_emplace(kind).second || op->getNumRegions() != 0) {
      op->setLoc(pointToItself());
      samples.emplace_back(op, kind);
    } else {
      repeats.push_back(op);
    }
  }

  if (!samples.empty()) {
    IRRewriter rewriter(copy.getContext());
    for (Operation *op : repeats) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<UnrealizedConversionCastOp>(
          op, op->getResultTypes(), ValueRange());
    }
    for (Operation *constant : constants)
      if (constant->use_empty())
        constant->erase();
    (void)profile->validate(copy);
  }
  // An op of the next copy may have a sample's address.
  for (auto [sample, kind] : samples) {
    verdicts[kind] = reasons.lookup(sample);
    reasons.erase(sample);
  }
  for (auto [original, kind] : kindsOfOriginals)
    if (const std::string &verdict = verdicts[kind]; !verdict.empty())
      reasons.try_emplace(original, verdict);
}

LogicalResult Trial::convert(ModuleOp copy, bool allowUnconverted) {
  options.allowUnconverted = allowUnconverted;
  return runPass(copy, createLegalizeTFAndTFLPass(options));
}

LogicalResult Trial::tryPart(const Part *part) {
  OwningOpRef<ModuleOp> copy = makeCopy(module, part);
  if (failed(convert(*copy, /*allowUnconverted=*/true)))
    return failure();
  // Only a conversion that may leave nothing gives its reasons.
  if (!collectOperators(*copy).empty())
    (void)convert(*makeCopy(module, part), /*allowUnconverted=*/false);
  if (profile) {
    profile->adapt(*copy);
    validate(*copy);
  }
  return success();
}

Device::Problems Trial::run() {
  MLIRContext *context = module.getContext();
  context->loadDialect<tosa::TosaDialect>();
  // Printing the op for each of many errors would take quadratic time.
  bool printsOps = context->shouldPrintOpOnDiagnostic();
  context->printOpOnDiagnostic(false);
  llvm::scope_exit restore([&] { context->printOpOnDiagnostic(printsOps); });
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    return noteDiagnostic(diagnostic);
  });

  std::vector<Part> parts = divideIntoParts(module);
  bool isWellFormed = parts.empty()
                          ? succeeded(tryPart(nullptr))
                          : llvm::all_of(parts, [&](const Part &part) {
                              return succeeded(tryPart(&part));
                            });
  Device::Problems problems;
  for (Operation *op : collectOperators(module)) {
    if (auto reason = reasons.find(op); reason != reasons.end())
      problems[op] = std::move(reason->second);
    else if (!isWellFormed)
      problems[op] = "the model does not convert: " + firstError;
  }
  return problems;
}

Device::Problems tryConverting(ModuleOp module, LegalizeTFLOptions options,
                               const std::optional<TosaProfile> &profile) {
  if (profile)
    options.rounding = profile->getRounding(options.rounding);
  return Trial(module, std::move(options), profile).run();
}

} // namespace mlir::tosa_opt::devices
