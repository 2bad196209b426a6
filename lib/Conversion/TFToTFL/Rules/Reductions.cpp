//===- Reductions.cpp - TF reductions and normalization -------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

namespace mlir::tosa_opt::tf {

using namespace tfl;

template <typename OpT>
static Value reduceValue(RuleContext &b, Value input) {
  Value axes = b.getOperand(1);
  if (getRankedShape(axes.getType()) == Dims{0})
    return input;
  return b.make<OpT>({input, b.cast(axes, b.getI32())},
                     {{"keep_dims", b.getBool("keep_dims")}});
}

template <typename OpT>
static Results reduce(RuleContext &b) {
  return reduceValue<OpT>(b, b.getOperand(0));
}

static Results euclideanNorm(RuleContext &b) {
  b.requireFloat(b.getOperand(0));
  return b.make<SqrtOp>(
      reduceValue<SumOp>(b, b.make<SquareOp>(b.getOperand(0))));
}

/// Counts the elements of each sorted row that come before each value.
template <typename OpT>
static Results searchSorted(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  b.getShape(b.getOperand(0), 2, "sorted rows");
  b.getShape(b.getOperand(1), 2, "values");
  Value sorted = b.expandDims(b.getOperand(0), 1);
  Value isBefore = b.compare<OpT>(sorted, b.expandDims(b.getOperand(1), 2));
  return b.make<SumOp>({b.cast(isBefore, b.getResultElement()), b.ints(2)});
}

/// LiteRT has only a 2-D transform, so the input becomes a matrix of one row.
static Results rfft(RuleContext &b) {
  int64_t length = b.getConstantInts(b.getOperand(1), 1, "fft_length").front();
  Value spectrum =
      b.make<RFFT2dOp>({b.expandDims(b.getOperand(0), -2), b.ints({1, length})},
                       {}, b.getResultElement());
  Attribute row = Builder(b.getContext()).getI64ArrayAttr(-2);
  return b.make<SqueezeOp>(spectrum, {{"squeeze_dims", row}});
}

static Results cumsum(RuleContext &b) {
  return b.make<CumsumOp>(
      {b.getOperand(0), b.cast(b.getOperand(1), b.getI32())},
      {{"exclusive", b.getBool("exclusive")},
       {"reverse", b.getBool("reverse")}});
}

static Results topK(RuleContext &b) {
  Value input = b.getOperand(0);
  if (b.getOp()->getNumResults() != 2)
    return b.fail("needs 2 results");
  Value k = b.getOperands().size() == 2 ? b.cast(b.getOperand(1), b.getI32())
                                        : b.index(b.getInt("k", 1));
  Results results = b.make(TopKV2Op::getOperationName(), {input, k}, {},
                           {getElementTypeOrSelf(input), b.getI32()});
  results[1] = b.cast(results[1], b.getResultElement(1));
  return results;
}

static Results l2Loss(RuleContext &b) {
  Value x = b.getOperand(0);
  Value axes = b.ints(listAxes(b.getRank(x)));
  return b.mul(b.make<SumOp>({b.make<SquareOp>(x), axes}), 0.5);
}

static Results localResponseNormalization(RuleContext &b) {
  return b.make<LocalResponseNormalizationOp>(
      b.getOperand(0), {{"radius", b.getInt("depth_radius", 5)},
                        {"bias", b.getFloat("bias", 1)},
                        {"alpha", b.getFloat("alpha", 1)},
                        {"beta", b.getFloat("beta", 0.5f)}});
}

/// (x - mean) * scale / sqrt(variance + epsilon) + offset, as one product and
/// one sum on x, which can then fold into a convolution.
static Results batchNorm(RuleContext &b) {
  Value input = b.getOperand(0);
  Value scale = b.getOperand(1), offset = b.getOperand(2);
  Value mean = b.getOperand(3), variance = b.getOperand(4);
  b.requireFloat(input);
  b.requireFloat(scale);
  b.requireSameElements(b.getOperands().drop_front());
  b.getShape(scale, 1, "scale");
  b.getShape(offset, 1, "offset");
  int64_t rank = b.getRank(input);
  DataFormat format(b, rank);
  Value x = b.cast(input, getElementTypeOrSelf(scale));

  bool isTraining = b.getBool("is_training", true);
  if (isTraining) {
    // The statistics are those of the batch.
    Dims others = format.toChannelsLast(listAxes(rank));
    Value axes = b.ints(ArrayRef(others).drop_back(rank != 0));
    mean = b.make<MeanOp>({x, axes});
    variance = b.make<MeanOp>(
        {b.make<SquaredDifferenceOp>({x, format.alignChannels(mean)}), axes});
  }
  Value factor = b.mul(
      scale, b.make<RsqrtOp>(b.add(variance, b.getFloat("epsilon", 1e-4f))));
  Value shift = b.sub(offset, b.mul(mean, factor));
  Value scaled = b.mul(x, format.alignChannels(factor));
  Results results = b.cast(b.add(scaled, format.alignChannels(shift)),
                           getElementTypeOrSelf(input));
  if (!isTraining && b.getOp()->getNumResults() >= 3)
    results.append({mean, variance});
  return results;
}

ArrayRef<Rule> getReductionRules() {
  static constexpr Rule rules[] = {
      {"All", 2, reduce<ReduceAllOp>},
      {"Any", 2, reduce<ReduceAnyOp>},
      {"ArgMax", 2, becomes<ArgMaxOp>},
      {"ArgMin", 2, becomes<ArgMinOp>},
      {"Cumsum", 2, cumsum},
      {"EuclideanNorm", 2, euclideanNorm},
      {"FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3", 5, batchNorm,
       "With `is_training`, only the first result."},
      {"L2Loss", 1, l2Loss},
      {"LRN", 1, localResponseNormalization},
      {"LogSoftmax", 1, becomes<LogSoftmaxOp>},
      {"LowerBound", 2, searchSorted<LessOp>},
      {"Max", 2, reduce<ReduceMaxOp>},
      {"Mean", 2, reduce<MeanOp>},
      {"Min", 2, reduce<ReduceMinOp>},
      {"Prod", 2, reduce<ReduceProdOp>},
      {"RFFT", 2, rfft},
      {"RFFT2D", 2, becomes<RFFT2dOp>},
      {"Softmax", 1, becomes<SoftmaxOp>},
      {"Sum", 2, reduce<SumOp>},
      {"TopK", 1, topK},
      {"TopKV2", 2, topK},
      {"UpperBound", 2, searchSorted<LessEqualOp>},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
