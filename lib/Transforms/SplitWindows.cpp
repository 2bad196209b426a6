//===- SplitWindows.cpp - Convolutions within level 8K --------------------===//

#include "Builder/Tensors.h"
#include "Transforms/CleanUp.h"

namespace mlir::tosa_opt {

namespace {
/// A convolution with the attributes and other operands of `op`.
struct Convolution {
  explicit Convolution(Operation *op)
      : op(op), input(op->getOperand(0)), weights(op->getOperand(1)),
        bias(op->getOperand(2)), shape(getShape(op->getResult(0))),
        pad(read("pad")), stride(read("stride")), dilation(read("dilation")) {}

  Shape read(StringRef name) const {
    return Shape(op->getAttrOfType<DenseI64ArrayAttr>(name).asArrayRef());
  }
  /// The dimension of the weights for window `i`.
  int64_t getKernelAxis(size_t i) const {
    return isa<tosa::DepthwiseConv2DOp>(op) ? i : i + 1;
  }
  int64_t getKernel(size_t i) const {
    return getShape(weights)[getKernelAxis(i)];
  }
  bool isOversized(size_t i) const {
    return std::max({getKernel(i) * dilation[i], stride[i], pad[2 * i],
                     pad[2 * i + 1]}) > kMaxWindow;
  }
  /// The most taps, and the most positions, that one part may have.
  int64_t getMaxTaps(size_t i) const {
    return std::max<int64_t>(kMaxWindow / dilation[i], 1);
  }
  int64_t getMaxPositions(size_t i) const {
    return stride[i] > kMaxWindow ? 1 : shape[i + 1];
  }

  /// Builds it, with the windows from `i` on split.
  Value build(TosaBuilder &b, size_t i = 0) const;
  /// The part that starts at this tap and position of window `i`, which has no
  /// padding.
  Convolution getPart(TosaBuilder &b, size_t i, int64_t tap,
                      int64_t position) const;

  Operation *op;
  Value input, weights, bias;
  Shape shape, pad, stride, dilation;
};
} // namespace

Convolution Convolution::getPart(TosaBuilder &b, size_t i, int64_t tap,
                                 int64_t position) const {
  int64_t taps = std::min(getMaxTaps(i), getKernel(i) - tap);
  int64_t count = getMaxPositions(i);
  Convolution part = *this;
  part.input =
      b.sliceAxis(input, i + 1, position * stride[i] + tap * dilation[i],
                  (count - 1) * stride[i] + (taps - 1) * dilation[i] + 1);
  part.weights = b.sliceAxis(weights, getKernelAxis(i), tap, taps);
  if (tap != 0)
    part.bias = b.scalar(getElementType(bias), 0);
  part.shape[i + 1] = count;
  part.stride[i] = count == 1 ? 1 : stride[i];
  part.dilation[i] = taps == 1 ? 1 : dilation[i];
  return part;
}

Value Convolution::build(TosaBuilder &b, size_t i) const {
  if (i == stride.size()) {
    Operation *copy = b.builder.clone(*op);
    copy->setOperands(0, 3, {input, weights, bias});
    copy->setAttr("pad", b.builder.getDenseI64ArrayAttr(pad));
    copy->setAttr("stride", b.builder.getDenseI64ArrayAttr(stride));
    copy->setAttr("dilation", b.builder.getDenseI64ArrayAttr(dilation));
    copy->getResult(0).setType(getTensorType(op->getResult(0)).clone(shape));
    return copy->getResult(0);
  }
  if (!isOversized(i))
    return build(b, i + 1);

  Convolution padded = *this;
  Value inputZeroPoint = op->getOperand(3);
  padded.input =
      b.padAxis(input, i + 1, pad[2 * i], pad[2 * i + 1], inputZeroPoint);
  padded.pad[2 * i] = padded.pad[2 * i + 1] = 0;
  SmallVector<Value> pieces;
  for (int64_t at = 0; at < shape[i + 1]; at += getMaxPositions(i)) {
    Value &sum = pieces.emplace_back();
    for (int64_t tap = 0; tap < getKernel(i); tap += getMaxTaps(i)) {
      Value part = padded.getPart(b, i, tap, at).build(b, i + 1);
      sum = sum ? b.add(sum, part) : part;
    }
  }
  return b.concat(pieces, i + 1);
}

static bool isWorthSplitting(const Convolution &whole) {
  // A small file must not ask for any number of ops.
  constexpr int kMaxParts = 4096;
  double parts = 1;
  bool isOversized = false;
  for (size_t i = 0; i < whole.stride.size(); ++i) {
    isOversized |= whole.isOversized(i);
    parts *= llvm::divideCeil(whole.shape[i + 1], whole.getMaxPositions(i));
    parts *= llvm::divideCeil(whole.getKernel(i), whole.getMaxTaps(i));
  }
  return isOversized && parts <= kMaxParts;
}

bool splitWindows(Operation *root) {
  auto isStatic = [](Type type) {
    return cast<ShapedType>(type).hasStaticShape();
  };
  bool hasChanged = false;
  root->walk([&](Operation *op) {
    if (!isa<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp>(op) ||
        !llvm::all_of(op->getOperandTypes(), isStatic) ||
        !isStatic(op->getResult(0).getType()) ||
        getElementType(op->getResult(0)).isInteger(48))
      return;
    Convolution whole(op);
    if (!isWorthSplitting(whole))
      return;
    IRRewriter rewriter(op);
    TosaBuilder b(rewriter, op->getLoc());
    rewriter.replaceOp(op, whole.build(b));
    hasChanged = true;
  });
  return hasChanged;
}

} // namespace mlir::tosa_opt
