//===- QuantizeWeights.cpp - Smaller weights ------------------------------===//

#include "tosa-opt/Dialect/TFL/Quantize/Passes.h"

#include "Dialect/TFL/Quantize/Plan.h"
#include "Dialect/TFL/Quantize/Weights.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_TFLQUANTIZEWEIGHTSPASS
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h.inc"

namespace {
/// How an op takes int8 weights.
struct WeightUse {
  enum {
    /// Its kernel quantizes the float input as it runs.
    Hybrid,
    /// It picks from the int8 table, and the result is dequantized.
    Lookup,
    /// It needs them dequantized.
    Float,
  } kind;
  /// The dimension that has a scale for each index.
  std::optional<int64_t> axis;
};
} // namespace

static std::optional<WeightUse> getWeightUse(OpOperand &use, int64_t rank) {
  Operation *op = use.getOwner();
  unsigned index = use.getOperandNumber();
  if (std::optional<LayerOperands> layer = getLayerOperands(op)) {
    if (index != 1 || !isFloat(op->getOperand(layer->input)))
      return std::nullopt;
    return WeightUse{isa<TransposeConvOp>(op) ? WeightUse::Float
                                              : WeightUse::Hybrid,
                     layer->channelAxis};
  }
  if (isa<BatchMatMulOp>(op))
    return WeightUse{index == 1 && !getConstant(op->getOperand(0))
                         ? WeightUse::Hybrid
                         : WeightUse::Float,
                     std::nullopt};
  if (isa<EmbeddingLookupOp, GatherNdOp, GatherOp>(op))
    return WeightUse{WeightUse::Lookup, std::nullopt};
  if (isa<Conv3DOp, Conv3DTransposeOp>(op) && index == 1)
    return WeightUse{WeightUse::Float, isa<Conv3DOp>(op) ? 4 : 3};
  if (isa<BidirectionalSequenceLSTMOp, BidirectionalSequenceRNNOp, LSTMOp,
          RNNOp, SVDFOp, UnidirectionalSequenceLSTMOp,
          UnidirectionalSequenceRNNOp>(op) &&
      index != 0 && rank == 2)
    return WeightUse{WeightUse::Float, std::nullopt};
  return std::nullopt;
}

static void storeAsInt8(Value constant, const Weights &weights,
                        const Plan &kept) {
  OpBuilder builder(constant.getDefiningOp());
  Location loc = constant.getLoc();
  // By axis, where -1 is none.
  DenseMap<int64_t, Value> stored, restored;
  for (OpOperand &use : llvm::make_early_inc_range(constant.getUses())) {
    std::optional<WeightUse> how = getWeightUse(use, weights.getShape().size());
    if (!how || kept.contains(use.getOwner()))
      continue;
    int64_t key = how->axis.value_or(-1);
    if (!stored[key])
      stored[key] = weights.makeSymmetric(
          builder, loc, weights.getSymmetricScales(how->axis), how->axis, 8);
    if (how->kind == WeightUse::Float) {
      if (!restored[key])
        restored[key] =
            DequantizeOp::create(builder, loc, constant.getType(), stored[key]);
      use.set(restored[key]);
      continue;
    }

    Operation *op = use.getOwner();
    use.set(stored[key]);
    if (isa<BatchMatMulOp, FullyConnectedOp>(op))
      op->setAttr("asymmetric_quantize_inputs", builder.getBoolAttr(true));
    if (how->kind == WeightUse::Lookup) {
      Value rows = op->getResult(0);
      auto type = cast<ShapedType>(rows.getType());
      OpBuilder after(op->getNextNode());
      auto real = DequantizeOp::create(after, op->getLoc(), type, rows);
      rows.replaceAllUsesExcept(real, real);
      rows.setType(type.clone(getElementTypeOrSelf(stored[key])));
    }
  }
}

static void storeAsFloat16(Value constant, const Weights &weights,
                           const Plan &kept) {
  constexpr float kMaxFloat16 = 65504;
  if (weights.getValues().size() == 1 ||
      llvm::any_of(constant.getUsers(),
                   [&](Operation *user) { return kept.contains(user); }) ||
      llvm::any_of(weights.getValues(),
                   [](float x) { return std::abs(x) > kMaxFloat16; }))
    return;
  OpBuilder builder(constant.getDefiningOp());
  Location loc = constant.getLoc();
  constant.replaceAllUsesWith(DequantizeOp::create(
      builder, loc, constant.getType(), weights.makeHalf(builder, loc)));
}

namespace {
struct QuantizeWeightsPass
    : impl::TFLQuantizeWeightsPassBase<QuantizeWeightsPass> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<Plan> kept = planToKeepFloat(getOperation(), *keepFloat);
    if (failed(kept))
      return signalPassFailure();
    // Each f32 value, and the constant that it comes from.
    SmallVector<std::pair<Value, Value>> constants;
    getOperation().walk([&](Operation *op) {
      if (op->getNumResults() != 1 || !isFloat(op->getResult(0)))
        return;
      Value source = op->getResult(0);
      if (isa<DequantizeOp>(op) && !float16 &&
          getElementTypeOrSelf(op->getOperand(0)).isF16())
        source = op->getOperand(0);
      if (ElementsAttr elements = getConstant(source);
          elements && (float16 || elements.size() >= minElements))
        constants.emplace_back(op->getResult(0), source);
    });
    for (auto [value, source] : constants) {
      std::optional<Weights> weights = Weights::get(source);
      if (!weights || !weights->isFinite() || value.use_empty())
        continue;
      float16 ? storeAsFloat16(value, *weights, *kept)
              : storeAsInt8(value, *weights, *kept);
      if (value.use_empty())
        value.getDefiningOp()->erase();
      if (source != value && source.use_empty())
        source.getDefiningOp()->erase();
    }
  }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
