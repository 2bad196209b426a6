//===- PatternList.cpp - Plain functions as patterns ----------------------===//

#include "Conversion/TFLToTosa/Core/PatternList.h"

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
                       getTensorType(original).hasStaticShape(),
                   "it needs static shapes");
}

static bool checkTypes(PatternContext &c, Operation *op, unsigned accepts) {
  if (accepts & kAnyTypes)
    return true;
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
           c.require(op->getNumOperands() == 0 ||
                         getStorageElement(result) != c.i48,
                     "TOSA has i48 only for biases and sums");
  });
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
    if (checkTypes(c, op, accepts) && succeeded(c.finish(function(op, c))))
      return success();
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
