//===- MatMuls.cpp - Products of matrices ---------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/HybridLayer.h"
#include "Conversion/TFLToTosa/Patterns/LinearLayer.h"
#include "Dialect/TFL/IR/Operands.h"

namespace mlir::tosa_opt {

/// The hybrid kernel has two activations that the others skip.
static Value activate(tfl::FullyConnectedOp op, PatternContext &c, Value x) {
  tfl::Activation activation = op.getFusedActivationFunction();
  bool isHybrid = isFloat(op) && isQuantized(op.getFilter());
  if (isHybrid && activation == tfl::Activation::TANH)
    return c.unary<tosa::TanhOp>(x);
  if (isHybrid && activation == tfl::Activation::SIGN_BIT)
    return c.cast(c.less(x, 0), getElementType(x));
  return c.activate(x, activation, op);
}

/// The rows of results, activated, in the shape of the op's.
static Value finishRows(tfl::FullyConnectedOp op, PatternContext &c,
                        Value rows) {
  rows = activate(op, c, rows);
  if (!c.computesShapes || !op.getKeepNumDims())
    return c.reshape(rows, getShape(op));
  Extents shape = getExtents(c, c.getBytes(op.getInput()));
  shape.back() = getExtent(c, rows, getRank(rows) - 1);
  return reshapeTo(c, rows, withStatic(shape, getShape(op)));
}

/// TOSA 1.0 says a fully-connected layer as a 1x1 convolution.
static Results convertFullyConnected(tfl::FullyConnectedOp op,
                                     PatternContext &c) {
  if (op.getWeightsFormat() != tfl::WeightsFormat::DEFAULT)
    return c.refuse("its weights are shuffled for one of LiteRT's kernels");
  if (auto hybrid =
          HybridLayer::get(c, op.getInput(), op.getFilter(), op.getBias(), op))
    return finishRows(op, c, hybrid->multiply());
  LinearLayer::Kernel kernel;
  kernel.multipliesScalesInFloat = c.kernels != KernelSet::TFLiteMicro;
  kernel.checksFilterSizes = true;
  kernel.accumulatesInInt32 = tfl::hasNarrowBias(op);
  kernel.takesWideFilter = true;
  // Only LiteRT 2.4 has weights of 2 bits.
  kernel.rescalesInDouble =
      c.kernels == KernelSet::LiteRT24 || getStoredWidth(op.getFilter()) == 2;
  LinearLayer layer(c, op.getInput(), op.getFilter(), op.getBias(), op, kernel);
  if (!c.getRefusal().empty())
    return {};
  int64_t channels = getShape(layer.filter)[0];
  int64_t depth = getShape(layer.filter)[1];
  // The input's last size is the depth if each of its rows gives one.
  if (depth == kDynamic &&
      (op.getKeepNumDims() ||
       (getRank(layer.input) == 2 && getShape(op)[0] != kDynamic &&
        getShape(op)[0] == getShape(layer.input)[0])))
    depth = getShape(layer.input).back();
  if (depth == kDynamic)
    return c.refuse("its filter's depth is dynamic");
  Value rows = c.reshape(layer.input, {kDynamic, 1, 1, depth});
  Value filter = c.reshape(layer.filter, {channels, 1, 1, depth});
  const int64_t padding[] = {0, 0, 0, 0};
  const int64_t ones[] = {1, 1};
  Value result = layer.convolve<tosa::Conv2DOp>(
      {getShape(rows)[0], 1, 1, channels}, 0, rows, filter, ArrayRef(padding),
      ArrayRef(ones), ArrayRef(ones));
  return finishRows(op, c, result);
}

/// The sizes of the product of `x` and `y`, which is of this `shape`.
static Extents getProductExtents(PatternContext &c, Value x, Value y,
                                 ArrayRef<int64_t> shape) {
  if (!c.computesShapes)
    return {shape.begin(), shape.end()};
  Extents lhs = getExtents(c, x), rhs = getExtents(c, y);
  lhs.insert(lhs.begin(), shape.size() - lhs.size(), 1);
  rhs.insert(rhs.begin(), shape.size() - rhs.size(), 1);
  lhs.back() = rhs.back();
  for (size_t i = 0; i + 2 < shape.size(); ++i)
    lhs[i] = lhs[i].get() == 1   ? rhs[i]
             : rhs[i].get() == 1 ? lhs[i]
                                 : lhs[i].max(rhs[i]);
  return withStatic(lhs, shape);
}

/// Brings both operands to TOSA's [batch, rows, columns].
static std::pair<Value, Value> flattenBatches(PatternContext &c, Value x,
                                              Value y, ArrayRef<Extent> batch) {
  // One matrix on the right serves all rows on the left, without copies.
  if (getProduct(getShape(y).drop_back(2)) == 1) {
    Extents lhs = getExtents(c, x), rhs = getExtents(c, y);
    Extent depth = lhs.back().isStatic() ? lhs.back() : rhs.end()[-2];
    return {reshapeTo(c, x, {1, multiplyAll(ArrayRef(lhs).drop_back()), depth}),
            reshapeTo(c, y, {1, depth, rhs.back()})};
  }
  auto flatten = [&](Value operand) {
    Extents shape(batch), own = getExtents(c, operand);
    shape.append(own.end() - 2, own.end());
    // Only the batch is repeated.
    if (ShapedType::isStaticShape(getShape(operand).drop_back(2)) &&
        llvm::all_of(batch, [](Extent size) { return size.isStatic(); }))
      operand = c.broadcastTo(
          operand,
          llvm::map_to_vector(shape, [](Extent size) { return size.get(); }));
    else
      operand = broadcastToExtents(c, operand, shape);
    return reshapeTo(c, operand,
                     {multiplyAll(batch), own.end()[-2], own.back()});
  };
  return {flatten(x), flatten(y)};
}

static Value multiplyMatrices(PatternContext &c, Value x, Value y,
                              int32_t xZero, int32_t yZero) {
  Type element = getElementType(x);
  Shape shape = {std::max(getShape(x)[0], getShape(y)[0]), getShape(x)[1],
                 getShape(y)[2]};
  if (element == c.i32 || element == c.i64) {
    // TOSA's matmul takes neither.
    int64_t depth = getShape(x)[2];
    Value rows = c.reshape(x, {shape[0], shape[1], depth, 1});
    Value products = c.mul(rows, c.reshape(y, {shape[0], 1, depth, shape[2]}));
    return c.reshape(c.reduce(Reduction::Sum, products, 2), shape);
  }
  c.require(element == c.i8 || (xZero == 0 && yZero == 0),
            "TOSA has no zero point for a 16-bit input");
  Type sum = isFloat(x) ? c.f32 : element == c.i8 ? c.i32 : c.i48;
  Value xZeroPoint = c.scalar(element, xZero);
  Value yZeroPoint = c.scalar(element, yZero);
  return c.create<tosa::MatMulOp>(shape, sum, x, y, xZeroPoint, yZeroPoint);
}

static Results convertBatchMatMul(tfl::BatchMatMulOp op, PatternContext &c) {
  Quantization xQuantization, yQuantization;
  // One, or one for each column of the result.
  SmallVector<Quantization, 1> columns(1);
  Value x, y;
  if (isFloat(op)) {
    x = c.getFloat(op.getX(), getElementType(op));
    y = c.getFloat(op.getY(), getElementType(op));
  } else if (isQuantized(op.getX()) && isQuantized(op.getY())) {
    xQuantization = c.getQuantization(op.getX());
    columns = c.getQuantizations(op.getY(),
                                 getRank(op.getY()) - (op.getAdjY() ? 2 : 1));
    yQuantization = columns.front();
    for (const Quantization &q : columns)
      c.require(q.zeroPoint == yQuantization.zeroPoint,
                "TOSA has one zero point for all columns of a matrix");
    x = c.get(op.getX());
    y = c.get(op.getY());
    if (getElementType(x) == c.i16 && getElementType(y) == c.i8) {
      y = c.cast(c.center(y, yQuantization.zeroPoint), c.i16);
      yQuantization.zeroPoint = 0;
    }
    if (getElementType(x) != getElementType(y) ||
        (getElementType(x) != c.i8 && getElementType(x) != c.i16))
      return c.refuseType(op.getY());
  } else {
    if (!c.requireSameElements({op.getX(), op.getY()}))
      return {};
    if (!isPlainInteger(op.getX()) || !isPlainInteger(op))
      return c.refuseType(op.getX());
    bool isByte = getElementType(op.getX()) == c.i8;
    x = isByte ? c.get(op.getX()) : c.getInteger(op.getX());
    y = isByte ? c.get(op.getY()) : c.getInteger(op.getY());
  }
  if (op.getAdjX())
    x = c.moveAxis(x, getRank(x) - 2, getRank(x) - 1);
  if (op.getAdjY())
    y = c.moveAxis(y, getRank(y) - 2, getRank(y) - 1);

  Extents shape = getProductExtents(c, x, y, getShape(op));
  std::tie(x, y) = flattenBatches(c, x, y, ArrayRef(shape).drop_back(2));
  Value result = multiplyMatrices(c, x, y, xQuantization.zeroPoint,
                                  yQuantization.zeroPoint);
  if (isQuantized(op)) {
    auto multipliers = llvm::map_to_vector(columns, [&](Quantization q) {
      double product = c.kernels != KernelSet::LiteRT12
                           ? double{xQuantization.scale} * q.scale
                           : xQuantization.scale * q.scale;
      return Multiplier::get(product / c.getQuantization(op).scale);
    });
    result = c.rescaleTo(op, result, multipliers);
  } else {
    result = c.cast(result, getStorageElement(op, c.version));
  }
  return reshapeTo(c, result, shape);
}

void populateMatMuls(PatternList &list) {
  list.add(convertFullyConnected, kDynamicShapes);
  list.add(convertBatchMatMul, kDynamicShapes);
}

} // namespace mlir::tosa_opt
