//===- LayerShapes.cpp - Shape rules of ops that compute ------------------===//

#include "Dialect/TFL/IR/Geometry.h"
#include "Dialect/TFL/IR/ShapeRules.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

void shapes::sameAsInput(Operation *op, ShapeQuery &q) {
  q.setResult(q.getShape(op->getOperand(0)));
}

void shapes::broadcast(Operation *op, ShapeQuery &q) {
  q.require(op->getNumOperands() > 0, "needs an operand");
  Dims shape;
  for (Value operand : op->getOperands())
    shape = q.broadcast(shape, q.getShape(operand));
  q.setResult(shape);
}

void shapes::select(SelectOp op, ShapeQuery &q) {
  Dims condition = q.getShape(op.getCondition());
  Dims shape = q.broadcast(q.getShape(op.getX()), q.getShape(op.getY()));
  if (q.product(condition) == 1 && q.product(shape) == 1)
    return; // LiteRT keeps whichever one-element shape the result has.
  if (condition.size() == 1 && shape.size() > 1)
    condition.resize(shape.size(), 1);
  q.setResult(q.broadcast(condition, shape));
}

void shapes::bitcast(BitcastOp op, ShapeQuery &q) {
  auto getBytes = [](Value value) -> int64_t {
    Type type = getElementTypeOrSelf(value);
    if (auto quantized = dyn_cast<quant::QuantizedType>(type))
      type = quantized.getStorageType();
    return type.isIntOrFloat() ? getElementBytes(type) : 0;
  };
  int64_t from = getBytes(op.getInput());
  int64_t to = getBytes(op.getOutput());
  if (!from || !to)
    return;
  Dims shape = q.getShape(op.getInput());
  if (from > to)
    shape.push_back(from / to);
  else if (from < to && q.require(!shape.empty(), "cannot widen a scalar"))
    q.unify(shape.pop_back_val(), to / from, "the last dimension");
  q.setResult(shape);
}

/// A bias has one value for each channel, or one for all.
static void checkBias(ShapeQuery &q, Value bias, int64_t channels) {
  if (isa<NoneType>(bias.getType()))
    return;
  if (int64_t count = q.product(q.getShape(bias)); count != 1)
    q.unify(count, channels, "the length of the bias");
}

/// The batch, the positions of each window, and `channels`.
static Dims slide(ArrayRef<int64_t> input, ArrayRef<Window> windows,
                  int64_t channels) {
  Dims shape = {input.front()};
  for (auto [window, size] : llvm::zip(windows, input.drop_front()))
    shape.push_back(window.getOutputSize(size));
  shape.push_back(channels);
  return shape;
}

void shapes::conv2D(Conv2DOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput(), 4, "input");
  Dims filter = q.getShape(op.getFilter(), 4, "filter");
  int64_t groups = q.divideExactly(input[3], filter[3], "the input channels");
  q.divideExactly(filter[0], groups, "the output channels");
  checkBias(q, op.getBias(), filter[0]);
  q.setResult(slide(input, getWindows2D(op, filter[1], filter[2]), filter[0]));
}

void shapes::depthwiseConv2D(DepthwiseConv2DOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput(), 4, "input");
  Dims filter = q.getShape(op.getFilter(), 4, "filter");
  q.unify(filter[0], 1, "the filter's first dimension");
  q.divideExactly(filter[3], input[3], "the output channels");
  checkBias(q, op.getBias(), filter[3]);
  q.setResult(slide(input, getWindows2D(op, filter[1], filter[2]), filter[3]));
}

void shapes::conv3D(Conv3DOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput(), 5, "input");
  Dims filter = q.getShape(op.getFilter(), 5, "filter");
  q.unify(input[4], filter[3], "the input channels");
  checkBias(q, op.getBias(), filter[4]);
  q.setResult(slide(input, getWindows3D(op, filter), filter[4]));
}

template <typename OpT>
static void transposed(OpT op, ShapeQuery &q, int64_t rank,
                       int64_t channelAxis) {
  Dims input = q.getShape(op.getInput(), rank, "input");
  Dims filter = q.getShape(op.getFilter(), rank, "filter");
  Dims shape = q.getValues(op.getOutputShape(), rank, "output shape");
  llvm::replace(shape, int64_t{-1}, kUnknown);
  q.unify(input.back(), filter.back(), "the input channels");
  shape.front() = q.unify(shape.front(), input.front(), "the batch");
  shape.back() =
      q.unify(shape.back(), filter[channelAxis], "the output channels");
  checkBias(q, op.getBias(), shape.back());
  q.setResult(shape);
}

void shapes::transposeConv(TransposeConvOp op, ShapeQuery &q) {
  transposed(op, q, /*rank=*/4, /*channelAxis=*/0);
}

void shapes::conv3DTranspose(Conv3DTransposeOp op, ShapeQuery &q) {
  transposed(op, q, /*rank=*/5, /*channelAxis=*/3);
}

void shapes::fullyConnected(FullyConnectedOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput());
  Dims filter = q.getShape(op.getFilter(), 2, "filter");
  checkBias(q, op.getBias(), filter[0]);
  if (!q.require(!input.empty(), "has a scalar input"))
    return;
  if (!op.getKeepNumDims())
    return q.setResult(
        {q.divideExactly(q.product(input), filter[1], "the input's size"),
         filter[0]});
  q.unify(input.back(), filter[1], "the input channels");
  input.back() = filter[0];
  q.setResult(input);
}

void shapes::batchMatMul(BatchMatMulOp op, ShapeQuery &q) {
  Dims x = q.getShape(op.getX());
  Dims y = q.getShape(op.getY());
  if (!q.require(x.size() >= 2 && y.size() >= 2, "needs rank 2 or more"))
    return;
  auto popMatrix = [](Dims &shape, bool adjoint) {
    int64_t columns = shape.pop_back_val();
    int64_t rows = shape.pop_back_val();
    return adjoint ? std::pair(columns, rows) : std::pair(rows, columns);
  };
  auto [rows, xDepth] = popMatrix(x, op.getAdjX());
  auto [yDepth, columns] = popMatrix(y, op.getAdjY());
  q.unify(xDepth, yDepth, "the contracted dimension");
  Dims shape = q.broadcast(x, y);
  shape.append({rows, columns});
  q.setResult(shape);
}

template <typename OpT>
void shapes::pool(OpT op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput(), 4, "input");
  q.setResult(slide(input, getPoolWindows(op), input[3]));
}
template void shapes::pool(AveragePool2DOp, ShapeQuery &);
template void shapes::pool(L2Pool2DOp, ShapeQuery &);
template void shapes::pool(MaxPool2DOp, ShapeQuery &);

void shapes::resize(Operation *op, ShapeQuery &q) {
  Dims input = q.getShape(op->getOperand(0), 4, "input");
  Dims size = q.getValues(op->getOperand(1), 2, "size");
  q.setResult({input[0], size[0], size[1], input[3]});
}

void shapes::rows(Operation *op, ShapeQuery &q) {
  q.require(!q.getShape(op->getOperand(0)).empty(), "has a scalar input");
  sameAsInput(op, q);
}

static void reduceAxes(Operation *op, ShapeQuery &q, bool keepDims) {
  Dims input = q.getShape(op->getOperand(0));
  std::optional<Dims> axes = q.getInts(op->getOperand(1));
  if (input.empty())
    return q.setResult(input);
  if (!axes)
    return;
  SmallVector<bool> reduced(input.size());
  for (int64_t axis : *axes)
    reduced[q.getAxis(axis, input.size()).value_or(0)] = true;
  Dims shape;
  for (auto [size, isReduced] : llvm::zip_equal(input, reduced))
    if (!isReduced || keepDims)
      shape.push_back(isReduced ? 1 : size);
  q.setResult(shape);
}

void shapes::reduce(Operation *op, ShapeQuery &q) {
  reduceAxes(op, q, op->getAttrOfType<BoolAttr>("keep_dims").getValue());
}

void shapes::argReduce(Operation *op, ShapeQuery &q) {
  q.require(!q.getShape(op->getOperand(0)).empty(), "has a scalar input");
  q.getValues(op->getOperand(1), 1, "axis");
  reduceAxes(op, q, /*keepDims=*/false);
}

void shapes::alongAxes(Operation *op, ShapeQuery &q) {
  Dims input = q.getShape(op->getOperand(0));
  for (int64_t axis : q.findValues(op->getOperand(1)).value_or(Dims()))
    q.getAxis(axis, input.size());
  q.setResult(input);
}

void shapes::reduceWindow(ReduceWindowOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  Dims kernel = q.getValues(op.getWindowShape(), shape.size(), "window shape");
  Dims strides = q.getValues(op.getWindowStrides(), shape.size(), "strides");
  Dims dilations =
      q.getValues(op.getWindowDilations(), shape.size(), "dilations");
  for (auto [size, k, s, d] :
       llvm::zip_equal(shape, kernel, strides, dilations)) {
    bool known = k != kUnknown && s != kUnknown && d != kUnknown;
    if (known &&
        q.require(std::min({k, s, d}) > 0 && std::max({k, s, d}) <= INT32_MAX,
                  "has a window size, stride or dilation out of range"))
      size = Window{k, s, d, Padding::VALID}.getOutputSize(size);
    else
      size = kUnknown;
  }
  q.setResult(shape);
}

void shapes::rfft2D(RFFT2dOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  Dims length = q.getValues(op.getFftLength(), 2, "fft_length");
  if (!q.require(shape.size() >= 2, "needs rank 2 or more"))
    return;
  shape.pop_back_n(2);
  shape.append(
      {length[0], length[1] == kUnknown ? kUnknown : length[1] / 2 + 1});
  q.setResult(shape);
}

void shapes::topK(TopKV2Op op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  int64_t k = q.getValues(op.getK(), 1, "k").front();
  if (!q.require(!shape.empty(), "has a scalar input"))
    return;
  q.require(shape.back() == kUnknown || k <= shape.back(),
            "asks for " + Twine(k) + " of " + Twine(shape.back()) + " values");
  shape.back() = k;
  q.setResult(shape, 0);
  q.setResult(shape, 1);
}

void shapes::nonMaxSuppression(Operation *op, ShapeQuery &q) {
  Dims boxes = q.getShape(op->getOperand(0), 2, "boxes");
  Dims scores = q.getShape(op->getOperand(1), 1, "scores");
  q.unify(boxes, {scores[0], 4}, "the shape of the boxes");
  for (Value threshold : op->getOperands().drop_front(3))
    q.getValues(threshold, 1, "thresholds");
  int64_t limit = q.getValues(op->getOperand(2), 1, "max_output_size").front();
  unsigned last = op->getNumResults() - 1;
  for (unsigned i = 0; i < last; ++i)
    q.setResult({limit}, i);
  q.setResult({}, last);
}

} // namespace mlir::tosa_opt::tfl
