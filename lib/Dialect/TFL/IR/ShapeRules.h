//===- ShapeRules.h - The shape rules that ops name -------------*- C++ -*-===//
//
// A rule checks that an op's operands agree, and sets the result shapes that
// follow from them. It leaves unset what it cannot know.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_SHAPERULES_H
#define TOSA_OPT_DIALECT_TFL_IR_SHAPERULES_H

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl::shapes {

// LayerShapes.cpp
void sameAsInput(Operation *op, ShapeQuery &q);
void broadcast(Operation *op, ShapeQuery &q);
void select(SelectOp op, ShapeQuery &q);
void bitcast(BitcastOp op, ShapeQuery &q);
void conv2D(Conv2DOp op, ShapeQuery &q);
void depthwiseConv2D(DepthwiseConv2DOp op, ShapeQuery &q);
void transposeConv(TransposeConvOp op, ShapeQuery &q);
void conv3D(Conv3DOp op, ShapeQuery &q);
void conv3DTranspose(Conv3DTransposeOp op, ShapeQuery &q);
void fullyConnected(FullyConnectedOp op, ShapeQuery &q);
void batchMatMul(BatchMatMulOp op, ShapeQuery &q);
template <typename OpT>
void pool(OpT op, ShapeQuery &q);
void resize(Operation *op, ShapeQuery &q);
void rows(Operation *op, ShapeQuery &q);
void reduce(Operation *op, ShapeQuery &q);
void argReduce(Operation *op, ShapeQuery &q);
void alongAxes(Operation *op, ShapeQuery &q);
void reduceWindow(ReduceWindowOp op, ShapeQuery &q);
void rfft2D(RFFT2dOp op, ShapeQuery &q);
void topK(TopKV2Op op, ShapeQuery &q);
void nonMaxSuppression(Operation *op, ShapeQuery &q);

// LayoutShapes.cpp
void shape(ShapeOp op, ShapeQuery &q);
void scalar(Operation *op, ShapeQuery &q);
void broadcastArgs(BroadcastArgsOp op, ShapeQuery &q);
void fill(FillOp op, ShapeQuery &q);
void range(RangeOp op, ShapeQuery &q);
void reshape(ReshapeOp op, ShapeQuery &q);
void squeeze(SqueezeOp op, ShapeQuery &q);
void expandDims(ExpandDimsOp op, ShapeQuery &q);
void transpose(TransposeOp op, ShapeQuery &q);
void reverseSequence(ReverseSequenceOp op, ShapeQuery &q);
void spaceToDepth(SpaceToDepthOp op, ShapeQuery &q);
void depthToSpace(DepthToSpaceOp op, ShapeQuery &q);
void spaceToBatch(SpaceToBatchNdOp op, ShapeQuery &q);
void batchToSpace(BatchToSpaceNdOp op, ShapeQuery &q);
void concatenation(ConcatenationOp op, ShapeQuery &q);
void pack(PackOp op, ShapeQuery &q);
void tile(TileOp op, ShapeQuery &q);
void broadcastTo(BroadcastToOp op, ShapeQuery &q);
void pad(Operation *op, ShapeQuery &q);
void dilate(DilateOp op, ShapeQuery &q);
void matrixDiag(MatrixDiagOp op, ShapeQuery &q);
void matrixSetDiag(MatrixSetDiagOp op, ShapeQuery &q);
void slice(SliceOp op, ShapeQuery &q);
void stridedSlice(StridedSliceOp op, ShapeQuery &q);
void split(SplitOp op, ShapeQuery &q);
void splitV(SplitVOp op, ShapeQuery &q);
void unpack(UnpackOp op, ShapeQuery &q);
void gather(GatherOp op, ShapeQuery &q);
void gatherNd(GatherNdOp op, ShapeQuery &q);
void embeddingLookup(EmbeddingLookupOp op, ShapeQuery &q);
void oneHot(OneHotOp op, ShapeQuery &q);
void dynamicUpdateSlice(DynamicUpdateSliceOp op, ShapeQuery &q);
void scatterNd(ScatterNdOp op, ShapeQuery &q);
void sparseToDense(SparseToDenseOp op, ShapeQuery &q);
void segmentSum(SegmentSumOp op, ShapeQuery &q);
void unsortedSegment(Operation *op, ShapeQuery &q);

// RecurrentShapes.cpp
void rnn(Operation *op, ShapeQuery &q);
void bidirectionalRNN(BidirectionalSequenceRNNOp op, ShapeQuery &q);
void svdf(SVDFOp op, ShapeQuery &q);
void lstm(Operation *op, ShapeQuery &q);
void basicLSTM(BasicLSTMOp op, ShapeQuery &q);
void bidirectionalLSTM(BidirectionalSequenceLSTMOp op, ShapeQuery &q);

} // namespace mlir::tosa_opt::tfl::shapes

#endif // TOSA_OPT_DIALECT_TFL_IR_SHAPERULES_H
