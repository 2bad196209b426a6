//===- Rules.cpp - What each op asks of its ranges ------------------------===//

#include "Dialect/TFL/Quantize/Rules.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

bool isFloat(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  return type && type.getElementType().isF32();
}

std::optional<LayerOperands> getLayerOperands(Operation *op) {
  if (isa<Conv2DOp, FullyConnectedOp>(op))
    return LayerOperands{0, 0};
  if (isa<DepthwiseConv2DOp>(op))
    return LayerOperands{0, 3};
  if (isa<TransposeConvOp>(op))
    return LayerOperands{2, 0};
  return std::nullopt;
}

std::optional<Grid> getFixedGrid(Operation *op) {
  if (isa<LogisticOp, SoftmaxOp>(op))
    return Grid{1.0f / 256, 0};
  if (isa<L2NormalizationOp, TanhOp>(op))
    return Grid{1.0f / 128, 128};
  if (isa<LogSoftmaxOp>(op))
    return Grid{16.0f / 256, 255};
  return std::nullopt;
}

RangeRule getRangeRule(Operation *op, bool isSigned) {
  if (getLayerOperands(op)) {
    // A bias is quantized at a scale that depends on the other operands.
    Value bias = op->getOperands().back();
    return isa<NoneType>(bias.getType()) || getConstant(bias) ? RangeRule::Free
                                                              : RangeRule::None;
  }
  if (isa<BatchToSpaceNdOp, BroadcastToOp, ConcatenationOp, DepthToSpaceOp,
          ExpandDimsOp, GatherNdOp, GatherOp, MaximumOp, MaxPool2DOp, MinimumOp,
          MirrorPadOp, PackOp, PadOp, PadV2Op, ReduceMaxOp, ReduceMinOp,
          ReshapeOp, ResizeNearestNeighborOp, ReverseV2Op, SelectOp, SelectV2Op,
          SliceOp, SpaceToBatchNdOp, SpaceToDepthOp, SplitOp, SplitVOp,
          SqueezeOp, StridedSliceOp, TileOp, TransposeOp, UnpackOp>(op) ||
      (isSigned && isa<DynamicUpdateSliceOp, EmbeddingLookupOp, FillOp>(op)))
    return RangeRule::Picks;
  // Clamping would change which elements are the largest.
  if (isa<AveragePool2DOp, ResizeBilinearOp, TopKV2Op>(op))
    return RangeRule::Blends;
  if (isa<ReluOp, Relu0To1Op, Relu1Op, Relu6Op>(op))
    return RangeRule::Clamps;
  if (isa<MeanOp>(op))
    return RangeRule::Narrows;
  if (getFixedGrid(op) ||
      isa<AddOp, ArgMaxOp, ArgMinOp, EqualOp, GeluOp, GreaterEqualOp, GreaterOp,
          HardSwishOp, LeakyReluOp, LessEqualOp, LessOp, MulOp, NotEqualOp,
          PReluOp, RankOp, ShapeOp, SubOp, SumOp>(op) ||
      (isSigned ? isa<AbsOp, BatchMatMulOp, EluOp, ExpOp, LogOp, RsqrtOp,
                      SquaredDifferenceOp>(op)
                : isa<DivOp>(op)))
    return RangeRule::Free;
  return RangeRule::None;
}

} // namespace mlir::tosa_opt::tfl
