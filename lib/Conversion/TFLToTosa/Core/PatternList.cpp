//===- PatternList.cpp - Plain functions as patterns ----------------------===//

#include "Conversion/TFLToTosa/Core/PatternList.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Transforms/Uses.h"
#include "Support/Boundary.h"

namespace mlir::tosa_opt {

/// Checks an operand or result against what a pattern accepts.
static bool checkType(PatternContext &c, Value original, unsigned accepts) {
  std::string problem = explainUnsupportedType(original.getType());
  if (!c.require(problem.empty(), problem))
    return false;
  if (isComplex(original) && !(accepts & kComplexElements)) {
    c.refuseType(original);
    return false;
  }
  return c.require((accepts & kEmptyOperands) ||
                       !llvm::is_contained(getShape(original), 0),
                   "TOSA has no tensor without elements") &&
         c.require((accepts & kDynamicShapes) ||
                       ((accepts & kComputedShapes) && c.computesShapes) ||
                       getTensorType(original).hasStaticShape(),
                   "it needs static shapes");
}

static bool checkTypes(PatternContext &c, Operation *op, unsigned accepts) {
  if (accepts & kAnyTypes)
    return true;
  // The i64 that holds a uint64 has another order, and another range.
  if (op->getNumOperands() != 0 && op->getNumRegions() == 0 &&
      !tfl::onlyMovesData(op) && !isa<tfl::BitcastOp, tfl::CastOp>(op))
    for (Value operand : op->getOperands())
      if (isPresent(operand) &&
          getElementTypeOrSelf(operand).isUnsignedInteger(64) &&
          !c.require(c.version == TosaVersion::V1_0,
                     "TOSA has no arithmetic on unsigned values of 64 bits"))
        return false;
  for (Value operand : op->getOperands()) {
    // An empty constant is a list of no axes or sizes, or an absent parameter.
    bool isData = operand == op->getOperand(0) &&
                  !getElementTypeOrSelf(operand).isInteger();
    unsigned extra = tfl::getConstant(operand) && !isData ? kEmptyOperands : 0;
    if (isPresent(operand) && !checkType(c, operand, accepts | extra))
      return false;
  }
  return llvm::all_of(op->getResults(), [&](Value result) {
    return checkType(c, result, accepts & ~kEmptyOperands) &&
           c.require(op->getNumOperands() == 0 || !isBlockwise(result),
                     "its result is quantized in blocks") &&
           c.require(op->getNumOperands() == 0 ||
                         getStorageElement(result) != c.i48,
                     "TOSA has i48 only for biases and sums");
  });
}

/// Marks the arithmetic that has been built after `previous`, to replace `op`.
static void markInt64(Operation *previous, Operation *op,
                      RewriterBase &rewriter) {
  auto mark = [&](Operation *built) {
    bool mayOverflow =
        isa<tosa::AbsOp, tosa::AddOp, tosa::IntDivOp, tosa::MulOp,
            tosa::ReduceSumOp, tosa::SubOp>(built) ||
        (isa<tosa::CastOp>(built) && isFloat(built->getOperand(0)));
    if (mayOverflow && getElementType(built->getResult(0)).isInteger(32))
      rewriter.modifyOpInPlace(built, [&] {
        built->setDiscardableAttr(boundary::kInt64, rewriter.getUnitAttr());
      });
  };
  for (Operation *built = op->getPrevNode(); built != previous;
       built = built->getPrevNode())
    built->walk(mark);
}

namespace {
struct FunctionPattern : ConversionPattern {
  using ConversionPattern::matchAndRewrite;

  FunctionPattern(const TypeConverter &types, StringRef opName,
                  MLIRContext *context)
      : ConversionPattern(types, opName, /*benefit=*/1, context) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    if (!customCode.empty() &&
        cast<tfl::CustomOp>(op).getCustomCode() != customCode)
      return failure();
    PatternContext c(op, operands, rewriter, options);
    Operation *previous = op->getPrevNode();
    if (checkTypes(c, op, accepts) && succeeded(c.finish(function(op, c)))) {
      if (options.version == TosaVersion::V1_0 && tfl::mayOutgrowInt32(op))
        markInt64(previous, op, rewriter);
      return success();
    }
    if (options.onRefusal)
      options.onRefusal(Refusal(op, c.getRefusal().str()));
    return rewriter.notifyMatchFailure(op, c.getRefusal());
  }

  PatternList::Function function;
  /// Backs the pattern's debug label, which is only a reference.
  std::string label;
  std::string customCode;
  unsigned accepts = kStaticShapes;
  TFLToTosaPatternOptions options;
};
} // namespace

std::string PatternList::getLabel(StringRef className) {
  StringRef name = className.rsplit("::").second;
  name.consume_back("Op");
  return ("TFL" + name).str();
}

void PatternList::add(StringRef opName, StringRef label, unsigned accepts,
                      Function function, StringRef customCode) {
  auto pattern =
      std::make_unique<FunctionPattern>(types, opName, patterns.getContext());
  pattern->function = std::move(function);
  pattern->label = label;
  pattern->customCode = customCode;
  pattern->accepts = accepts;
  pattern->options = options;
  pattern->setDebugName(pattern->label);
  patterns.add(std::move(pattern));
}

void PatternList::addCustom(StringRef code,
                            Results (*function)(tfl::CustomOp,
                                                PatternContext &),
                            unsigned accepts) {
  add(
      tfl::CustomOp::getOperationName(), "TFLCustom", accepts,
      [function](Operation *op, PatternContext &c) {
        return function(cast<tfl::CustomOp>(op), c);
      },
      code);
}

} // namespace mlir::tosa_opt
