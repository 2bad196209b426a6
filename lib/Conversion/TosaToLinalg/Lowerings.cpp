//===- Lowerings.cpp - Plain functions as patterns ------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"

#include "Conversion/TosaToLinalg/Checks.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Support/TosaChecks.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Support/DebugStringHelper.h"

namespace mlir::tosa_opt {

Value getMostStatic(Value tensor) {
  while (auto cast = tensor.getDefiningOp<tensor::CastOp>()) {
    if (cast.getType().hasRank() && !tensor::canFoldIntoConsumerOp(cast))
      break;
    tensor = cast.getSource();
  }
  return tensor;
}

/// The verifier can check little of an op with an unranked operand. This runs
/// it again, now that the ranks are known.
static LogicalResult verifyWithRanks(Operation *op, ValueRange operands) {
  if (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>))
    return success();
  Block standIns;
  OwningOpRef<Operation *> copy = op->clone();
  for (auto [use, known] :
       llvm::zip_equal(copy.get()->getOpOperands(), operands))
    if (auto type = dyn_cast<UnrankedTensorType>(use.get().getType()))
      use.set(standIns.addArgument(type.clone(typeOf(known).getShape()),
                                   op->getLoc()));
  return op->getName().verifyInvariants(copy.get());
}

/// Why no lowering can take `op` with these operands, or "".
static std::string findObstacle(Operation *op, ValueRange operands,
                                const TypeConverter &converter) {
  if (StringRef problem = explainLostAttribute(op); !problem.empty())
    return problem.str();
  for (auto [i, operand] : llvm::enumerate(operands)) {
    if (isa<UnrankedTensorType>(operand.getType()))
      return "the rank of operand " + std::to_string(i) + " is unknown";
    if (isa<tosa::shapeType>(operand.getType()) && !isKnownShape(operand))
      return "the sizes in operand " + std::to_string(i) + " are unknown";
  }
  for (TypeRange types :
       {TypeRange(op->getOperands()), TypeRange(op->getResults())}) {
    for (Type type :
         llvm::make_filter_range(types, llvm::IsaPred<TensorType>)) {
      Type number = getNumberType(type);
      if (!number.isIntOrFloat() || number.getIntOrFloatBitWidth() > 64)
        return "elements of type " + debugString(number) + " are not supported";
      Type stored = converter.convertType(type);
      if (!stored || getElementTypeOrSelf(stored) != getStorageType(type))
        return "the type converter does not give its storage types";
    }
  }
  return "";
}

/// Whether a lowering's result can stand for one that is declared as `type`.
static bool fits(Value result, Type type) {
  return tensor::CastOp::areCastCompatible(result.getType(), type) &&
         llvm::all_of(typeOf(result).getShape(), [](int64_t extent) {
           return extent >= 0 || ShapedType::isDynamic(extent);
         });
}

namespace {
class FunctionPattern : public ConversionPattern {
public:
  FunctionPattern(const TypeConverter &converter, MLIRContext *context,
                  std::shared_ptr<LoweringState> state, StringRef opName,
                  Lowerings::Function lower)
      : ConversionPattern(converter, opName, kLoweringBenefit, context),
        state(std::move(state)), lower(std::move(lower)) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> converted,
                  ConversionPatternRewriter &rewriter) const override {
    LinalgBuilder b(op->getLoc(), rewriter, *state);
    SmallVector<Value> operands = llvm::map_to_vector(converted, getMostStatic);
    if (std::string obstacle = findObstacle(op, operands, *getTypeConverter());
        !obstacle.empty()) {
      b.refuse(op, obstacle);
      return failure();
    }
    if (failed(verifyWithRanks(op, operands))) {
      state->refused.insert(op);
      return failure();
    }
    if (std::string problem = explainUnequalSizes(op, operands);
        !problem.empty()) {
      b.refuse(op, problem);
      return failure();
    }
    Operation *previous = op->getPrevNode();
    Lowerings::Results results = lower(b, op, operands);
    if (results.empty() || !results.front())
      return failure();
    // A refusal must build nothing, so the checks are put in front only now.
    if (state->runtimeChecks) {
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPoint(previous ? previous->getNextNode()
                                   : &op->getBlock()->front());
      checkOperands(b, op, operands);
    }
    for (auto [result, declared] :
         llvm::zip_equal(results, op->getResultTypes())) {
      if (isa<tosa::shapeType>(declared))
        continue;
      Type type = getTypeConverter()->convertType(declared);
      if (fits(result, type)) {
        if (state->runtimeChecks)
          checkResult(b, result, type);
        result = b.castTo(result, type);
        continue;
      }
      b.refuse(op, "its operands give " + debugString(result.getType()) +
                       ", but its result is " + debugString(declared));
      if (!state->reportsRefusals)
        return failure();
      // The pass fails, but the ops that follow are still checked.
      result = UnrealizedConversionCastOp::create(b, type, result).getResult(0);
    }
    rewriter.replaceOp(op, results);
    return success();
  }

private:
  std::shared_ptr<LoweringState> state;
  Lowerings::Function lower;
};
} // namespace

void Lowerings::add(StringRef opName, Function lower) {
  addPattern<FunctionPattern>(opName, std::move(lower));
}

} // namespace mlir::tosa_opt
