//===- ControlFlow.cpp - Branches, loops and variables --------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::tosa_opt {

static SmallVector<Value> castAll(LinalgBuilder &b, ValueRange values,
                                  TypeRange types) {
  SmallVector<Value> results;
  for (auto [value, type] : llvm::zip_equal(values, types))
    results.push_back(b.castTo(value, type));
  return results;
}

/// The one element of a condition, whatever its rank.
static Value getCondition(LinalgBuilder &b, Value tensor) {
  tensor = getMostStatic(tensor);
  if (isa<UnrankedTensorType>(tensor.getType()))
    tensor = b.castTo(tensor, RankedTensorType::get({}, b.getI1Type()));
  return b.scalar(tensor);
}

/// The most static type that holds the values of both.
static Type join(Type first, Type second) {
  auto lhs = cast<TensorType>(first), rhs = cast<TensorType>(second);
  if (!lhs.hasRank() || !rhs.hasRank() || lhs.getRank() != rhs.getRank())
    return UnrankedTensorType::get(lhs.getElementType());
  SmallVector<int64_t> shape(lhs.getShape());
  for (auto [extent, other] : llvm::zip_equal(shape, rhs.getShape()))
    if (extent != other)
      extent = ShapedType::kDynamic;
  return lhs.clone(shape);
}

namespace {

/// A pattern that has a LinalgBuilder.
template <typename Op>
class Lowering : public OpConversionPattern<Op> {
public:
  Lowering(const TypeConverter &converter, MLIRContext *context,
           std::shared_ptr<LoweringState> state)
      : OpConversionPattern<Op>(converter, context, kLoweringBenefit),
        state(std::move(state)) {}

protected:
  LinalgBuilder getBuilder(Op op, OpBuilder &rewriter) const {
    return {op.getLoc(), rewriter, *state};
  }

  SmallVector<Type> convert(TypeRange types) const {
    return llvm::map_to_vector(types, [&](Type type) {
      return this->getTypeConverter()->convertType(type);
    });
  }

  /// Moves the ops of `from` to the end of `to`, with `values` for its
  /// arguments. A branch may have none, and capture its inputs instead.
  void moveBody(ConversionPatternRewriter &rewriter, Region &from, Block *to,
                ValueRange values) const {
    LinalgBuilder b(from.getLoc(), rewriter, *state);
    b.setInsertionPointToEnd(to);
    rewriter.mergeBlocks(&from.front(), to,
                         castAll(b, values.take_front(from.getNumArguments()),
                                 convert(from.getArgumentTypes())));
  }

private:
  std::shared_ptr<LoweringState> state;
};

struct IfLowering : Lowering<tosa::IfOp> {
  using Lowering::Lowering;

  LogicalResult
  matchAndRewrite(tosa::IfOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    LinalgBuilder b = getBuilder(op, rewriter);
    auto branch =
        scf::IfOp::create(b, convert(op.getResultTypes()),
                          getCondition(b, adaptor.getCondition()),
                          /*addThenBlock=*/true, /*addElseBlock=*/true);
    moveBody(rewriter, op.getThenGraph(), branch.thenBlock(),
             adaptor.getInputList());
    moveBody(rewriter, op.getElseGraph(), branch.elseBlock(),
             adaptor.getInputList());
    rewriter.replaceOp(op, branch);
    return success();
  }
};

struct WhileLowering : Lowering<tosa::WhileOp> {
  using Lowering::Lowering;

  LogicalResult
  matchAndRewrite(tosa::WhileOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    LinalgBuilder b = getBuilder(op, rewriter);
    SmallVector<Value> inputs =
        llvm::map_to_vector(adaptor.getInputList(), getMostStatic);
    SmallVector<Type> types =
        convert(op.getBodyGraph().front().getTerminator()->getOperandTypes());
    for (auto [type, input] : llvm::zip_equal(types, inputs))
      type = join(type, input.getType());
    auto loop = scf::WhileOp::create(b, types, castAll(b, inputs, types));
    SmallVector<Location> locations(types.size(), op.getLoc());
    for (auto [from, to] :
         llvm::zip_equal(op->getRegions(), loop->getRegions())) {
      Block *block = rewriter.createBlock(&to, {}, types, locations);
      moveBody(rewriter, from, block, block->getArguments());
    }
    rewriter.replaceOp(
        op, castAll(b, loop.getResults(), convert(op.getResultTypes())));
    return success();
  }
};

/// Runs once the region has moved into its `scf` op.
struct YieldLowering : Lowering<tosa::YieldOp> {
  using Lowering::Lowering;

  LogicalResult
  matchAndRewrite(tosa::YieldOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    LinalgBuilder b = getBuilder(op, rewriter);
    Operation *parent = op->getParentOp();
    if (!isa<scf::IfOp, scf::WhileOp>(parent)) {
      b.refuse(op, "it does not end a branch or a loop");
      return failure();
    }
    if (auto loop = dyn_cast<scf::WhileOp>(parent);
        loop && op->getBlock() == loop.getBeforeBody())
      scf::ConditionOp::create(b, getCondition(b, adaptor.getInputs().front()),
                               loop.getBeforeArguments());
    else
      scf::YieldOp::create(
          b, castAll(b, adaptor.getInputs(), parent->getResultTypes()));
    rewriter.eraseOp(op);
    return success();
  }
};

/// The storage type of each variable, by its module and name.
using VariableTypes =
    DenseMap<std::pair<Operation *, StringAttr>, RankedTensorType>;

} // namespace

static RankedTensorType getVariableStorage(tosa::VariableOp op) {
  RankedTensorType type = tosa::getVariableType(op);
  return type.clone(getStorageType(type));
}

namespace {

/// A variable with no initial value starts at zero.
struct VariableLowering : Lowering<tosa::VariableOp> {
  using Lowering::Lowering;

  LogicalResult
  matchAndRewrite(tosa::VariableOp op, OpAdaptor /*adaptor*/,
                  ConversionPatternRewriter &rewriter) const override {
    LinalgBuilder b = getBuilder(op, rewriter);
    RankedTensorType type = getVariableStorage(op);
    Attribute value = op.getInitialValueAttr();
    if (value) {
      auto elements = dyn_cast<ElementsAttr>(value);
      value = elements ? convertToStorage(elements) : nullptr;
      if (!value) {
        b.refuse(op, "its initial value is not a tensor that can be read");
        return failure();
      }
    } else if (type.hasStaticShape()) {
      value = b.getZeroAttr(type);
    }
    ml_program::GlobalOp::create(b, op.getSymName(), type, /*is_mutable=*/true,
                                 value, /*sym_visibility=*/nullptr);
    rewriter.eraseOp(op);
    return success();
  }
};

template <typename Op>
class AccessLowering : public Lowering<Op> {
public:
  AccessLowering(const TypeConverter &converter, MLIRContext *context,
                 std::shared_ptr<LoweringState> state, VariableTypes variables)
      : Lowering<Op>(converter, context, std::move(state)),
        variables(std::move(variables)) {}

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    LinalgBuilder b = this->getBuilder(op, rewriter);
    RankedTensorType type = variables.lookup(
        {SymbolTable::getNearestSymbolTable(op), op.getNameAttr()});
    if (!type) {
      b.refuse(op, "there is no variable '" + op.getName() + "'");
      return failure();
    }
    auto name = FlatSymbolRefAttr::get(op.getNameAttr());
    if constexpr (std::is_same_v<Op, tosa::VariableReadOp>) {
      Value value = ml_program::GlobalLoadOp::create(b, type, name);
      rewriter.replaceOp(
          op, castAll(b, value, this->convert(op->getResultTypes())));
    } else {
      ml_program::GlobalStoreOp::create(b, name,
                                        b.castTo(adaptor.getInput1(), type));
      rewriter.eraseOp(op);
    }
    return success();
  }

private:
  VariableTypes variables;
};

} // namespace

void populateControlFlowLowerings(Lowerings &lowerings) {
  lowerings.addPattern<IfLowering>();
  lowerings.addPattern<WhileLowering>();
  lowerings.addPattern<YieldLowering>();
}

void populateVariableLowerings(Lowerings &lowerings, Operation *root) {
  VariableTypes variables;
  root->walk([&](tosa::VariableOp op) {
    variables[{op->getParentOp(), op.getSymNameAttr()}] =
        getVariableStorage(op);
  });
  lowerings.addPattern<VariableLowering>();
  lowerings.addPattern<AccessLowering<tosa::VariableReadOp>>(variables);
  lowerings.addPattern<AccessLowering<tosa::VariableWriteOp>>(variables);
}

} // namespace mlir::tosa_opt
