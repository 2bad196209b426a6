//===- StableHLO.cpp - StableHLO's builtins as TFL's own ------------------===//
//
// A rule gives the value that replaces its op, or null to leave the op to the
// conversion, which converts the few that TFL has no word for.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TFL/Transforms/StableHLO.h"

#include "Dialect/TFL/IR/TFLBuilder.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tfl {

std::optional<ReduceFunction> matchCombiner(Region &region) {
  Block &body = region.front();
  Operation *yield = body.getTerminator();
  Operation *op = yield->getNumOperands() == 1
                      ? yield->getOperand(0).getDefiningOp()
                      : nullptr;
  if (!op || body.getNumArguments() != 2 || op->getNumOperands() != 2 ||
      !llvm::all_of(body.getArguments(), [&](Value argument) {
        return llvm::is_contained(op->getOperands(), argument);
      }))
    return std::nullopt;
  if (auto activation =
          op->getAttrOfType<StringAttr>("fused_activation_function");
      activation && activation != "NONE")
    return std::nullopt;
  return TypeSwitch<Operation *, std::optional<ReduceFunction>>(op)
      .Case<AddOp>([](auto) { return ReduceFunction::ADD; })
      .Case<MulOp>([](auto) { return ReduceFunction::MUL; })
      .Case<MinimumOp>([](auto) { return ReduceFunction::MINIMUM; })
      .Case<MaximumOp>([](auto) { return ReduceFunction::MAXIMUM; })
      .Case<LogicalAndOp>([](auto) { return ReduceFunction::ALL; })
      .Case<LogicalOrOp>([](auto) { return ReduceFunction::ANY; })
      .Default([](Operation *) { return std::nullopt; });
}

static Type getElement(Value value) { return getElementTypeOrSelf(value); }

static int64_t getRank(Value value) { return getDims(value).size(); }

template <typename... Ranges>
static Dims join(const Ranges &...ranges) {
  Dims all;
  (llvm::append_range(all, ranges), ...);
  return all;
}

/// The axes of `x` that are not among `axes`, which must be distinct axes of
/// it.
static Dims getOtherAxes(TFLBuilder &b, Value x, ArrayRef<int64_t> axes) {
  Dims others;
  for (int64_t axis : llvm::seq(getRank(x)))
    if (!llvm::is_contained(axes, axis))
      others.push_back(axis);
  b.require(others.size() + axes.size() == getDims(x).size(),
            "has the dimensions " + formatDims(axes) +
                ", which repeat or are out of range");
  return others;
}

/// A list with `count` entries. An empty one is `absent` throughout.
static Dims getList(TFLBuilder &b, ArrayRef<int64_t> list, size_t count,
                    int64_t absent) {
  bool isValid =
      b.require(list.empty() || (list.size() == count &&
                                 llvm::all_of(list, llvm::isInt<32>)),
                "needs " + Twine(count) + " values of 32 bits in place of " +
                    formatDims(list));
  return isValid && !list.empty() ? Dims(list) : Dims(count, absent);
}

/// The name of the TFL op that means the same as an elementwise `op`, if any.
static StringRef getPlainName(Operation *op) {
  if (op->getNumResults() == 1 && getElement(op->getResult(0)).isInteger(1)) {
    if (isa<HLOAddOp, HLOMaximumOp, HLOOrOp>(op))
      return LogicalOrOp::getOperationName();
    if (isa<HLOMultiplyOp, HLOMinimumOp, HLOAndOp>(op))
      return LogicalAndOp::getOperationName();
  }
  if (auto compare = dyn_cast<HLOCompareOp>(op)) {
    // In the order of the enum.
    static constexpr StringLiteral kNames[] = {
        EqualOp::getOperationName(),        NotEqualOp::getOperationName(),
        GreaterEqualOp::getOperationName(), GreaterOp::getOperationName(),
        LessEqualOp::getOperationName(),    LessOp::getOperationName()};
    return kNames[static_cast<int>(compare.getComparisonDirection())];
  }
  return llvm::StringSwitch<StringRef>(op->getName().getStringRef())
      .Case(HLOAbsOp::getOperationName(), AbsOp::getOperationName())
      .Case(HLOAddOp::getOperationName(), AddOp::getOperationName())
      .Case(HLOConvertOp::getOperationName(), CastOp::getOperationName())
      .Case(HLOCosineOp::getOperationName(), CosOp::getOperationName())
      .Case(HLODivideOp::getOperationName(), DivOp::getOperationName())
      .Case(HLOExponentialOp::getOperationName(), ExpOp::getOperationName())
      .Case(HLOFloorOp::getOperationName(), FloorOp::getOperationName())
      .Case(HLOLogOp::getOperationName(), LogOp::getOperationName())
      .Case(HLOLogisticOp::getOperationName(), LogisticOp::getOperationName())
      .Case(HLOMaximumOp::getOperationName(), MaximumOp::getOperationName())
      .Case(HLOMinimumOp::getOperationName(), MinimumOp::getOperationName())
      .Case(HLOMultiplyOp::getOperationName(), MulOp::getOperationName())
      .Case(HLONegateOp::getOperationName(), NegOp::getOperationName())
      .Case(HLOPowerOp::getOperationName(), PowOp::getOperationName())
      .Case(HLORsqrtOp::getOperationName(), RsqrtOp::getOperationName())
      .Case(HLOSelectOp::getOperationName(), SelectV2Op::getOperationName())
      .Case(HLOSubtractOp::getOperationName(), SubOp::getOperationName())
      .Case(HLOTanhOp::getOperationName(), TanhOp::getOperationName())
      .Default("");
}

/// Whether `op` orders floats by their bits, as no TFL op does.
static bool comparesBits(Operation *op) {
  constexpr int kTotalOrder = 2;
  auto compare = dyn_cast<HLOCompareOp>(op);
  return compare && compare.getCompareType() == kTotalOrder;
}

static Value rewrite(HLOClampOp op, TFLBuilder &b) {
  Value raised = b.make<MaximumOp>({op.getInput(), op.getMin()});
  return b.make<MinimumOp>({raised, op.getMax()});
}

static Value rewrite(HLOCbrtOp op, TFLBuilder &b) {
  if (!isa<FloatType>(getElement(op)))
    return {};
  Value magnitude = b.make<AbsOp>(op.getInput());
  Value root = b.make<PowOp>({magnitude, b.splat(1.0 / 3, getElement(op))});
  return b.make<MulOp>({root, b.make<SignOp>(op.getInput())});
}

/// The remainder has the sign of the dividend.
static Value rewrite(HLORemainderOp op, TFLBuilder &b) {
  Value x = op.getLhs(), y = op.getRhs();
  if (getElement(op).isInteger())
    return b.make<SubOp>({x, b.make<MulOp>({b.make<DivOp>({x, y}), y})});
  if (!isa<FloatType>(getElement(op)))
    return {};
  Value magnitude = b.make<FloorModOp>({b.make<AbsOp>(x), b.make<AbsOp>(y)});
  return b.make<MulOp>({magnitude, b.make<SignOp>(x)});
}

static Value rewrite(HLOReshapeOp op, TFLBuilder &b) {
  return b.reshape(op.getInput(), getDims(op));
}

static Value rewrite(HLOTransposeOp op, TFLBuilder &b) {
  return b.transpose(op.getInput(), op.getPermutation());
}

static Value rewrite(HLOConcatenateOp op, TFLBuilder &b) {
  return b.make<ConcatenationOp>(op.getInputs(), {{"axis", op.getDimension()}},
                                 getElement(op));
}

static Value rewrite(HLOSliceOp op, TFLBuilder &b) {
  return b.make<StridedSliceOp>(
      {op.getInput(), b.ints(op.getStartIndices()),
       b.ints(op.getLimitIndices()),
       b.ints(getList(b, op.getStrides(), getRank(op.getInput()), 1))});
}

/// Spreads the dimensions of `x` over the `axes` of `result`, and repeats it.
static Value broadcast(TFLBuilder &b, Value x, ArrayRef<int64_t> axes,
                       Value result) {
  getOtherAxes(b, result, axes);
  Dims input = getDims(x);
  if (!b.require(axes.size() == input.size(),
                 "needs a place for each dimension") ||
      b.hasFailed())
    return {};
  Dims shape(getRank(result), 1);
  for (auto [axis, size] : llvm::zip_equal(axes, input))
    shape[axis] = size;
  auto order = llvm::to_vector(llvm::seq<int64_t>(axes.size()));
  llvm::sort(order, [&](int64_t i, int64_t j) { return axes[i] < axes[j]; });
  x = b.reshape(b.transpose(x, order), shape);
  return b.make<BroadcastToOp>({x, b.ints(getDims(result))});
}

static Value rewrite(HLOBroadcastInDimOp op, TFLBuilder &b) {
  return broadcast(b, op.getInput(), op.getBroadcastDimensions(), op);
}

static Value rewrite(HLOIotaOp op, TFLBuilder &b) {
  int64_t axis = op.getIotaDimension();
  getOtherAxes(b, op, axis);
  if (b.hasFailed())
    return {};
  Value zero = b.ints({0}, {});
  Value length = b.ints({getDims(op)[axis]}, {});
  Value steps = b.make<RangeOp>({zero, length, b.ints({1}, {})});
  return broadcast(b, b.make<CastOp>(steps, {}, getElement(op)), axis, op);
}

/// Puts `fill` between the elements of `x` and around them. `edges` has the
/// amounts before and after for each dimension; a negative one cuts.
static Value pad(TFLBuilder &b, Value x, Value fill, ArrayRef<int64_t> edges,
                 ArrayRef<int64_t> dilations) {
  int64_t rank = getRank(x);
  if (llvm::count(dilations, 1) != rank)
    x = b.make<DilateOp>({x, b.ints(dilations), fill});
  Dims added, begin, size = getDims(x);
  if (b.hasFailed())
    return x;
  for (int64_t amount : edges)
    added.push_back(std::max<int64_t>(amount, 0));
  for (int64_t axis = 0; axis < rank; ++axis) {
    begin.push_back(added[2 * axis] - edges[2 * axis]);
    size[axis] += edges[2 * axis] + edges[2 * axis + 1];
    b.require(size[axis] >= 0, "cuts more elements than there are");
  }
  if (llvm::count(added, 0) != 2 * rank)
    x = b.make<PadV2Op>({x, b.ints(added, {rank, 2}), fill});
  return b.slice(x, begin, size);
}

static Value rewrite(HLOPadOp op, TFLBuilder &b) {
  int64_t rank = getRank(op.getInput());
  Dims edges, dilations;
  for (auto [low, high, interior] :
       llvm::zip_equal(getList(b, op.getEdgePaddingLow(), rank, 0),
                       getList(b, op.getEdgePaddingHigh(), rank, 0),
                       getList(b, op.getInteriorPadding(), rank, 0))) {
    edges.append({low, high});
    dilations.push_back(interior + 1);
  }
  return pad(b, op.getInput(), op.getPaddingValue(), edges, dilations);
}

/// One i32 vector of scalar start indices.
static Value packStarts(TFLBuilder &b, ValueRange starts) {
  if (starts.empty())
    return b.ints({});
  Value list = b.make<PackOp>(
      starts, {{"values_count", static_cast<int64_t>(starts.size())}});
  return b.make<CastOp>(b.reshape(list, kUnknown), {}, b.rewriter.getI32Type());
}

static Value rewrite(HLODynamicSliceOp op, TFLBuilder &b) {
  Dims last = getDims(op.getInput());
  Dims sizes = getList(b, op.getSliceSizes(), last.size(), 0);
  for (auto [extent, size] : llvm::zip_equal(last, sizes))
    extent -= size;
  Value begin = packStarts(b, op.getStartIndices());
  begin = b.make<MaximumOp>({begin, b.ints(0, {})});
  begin = b.make<MinimumOp>({begin, b.ints(last)});
  return b.make<SliceOp>({op.getInput(), begin, b.ints(sizes)});
}

static Value rewrite(HLODynamicUpdateSliceOp op, TFLBuilder &b) {
  return b.make<DynamicUpdateSliceOp>(
      {op.getInput(), op.getUpdate(), packStarts(b, op.getStartIndices())});
}

static Dims getSizes(Value x, ArrayRef<int64_t> axes) {
  Dims shape = getDims(x);
  return llvm::map_to_vector<6>(axes,
                                [&](int64_t axis) { return shape[axis]; });
}

/// Makes one dimension of each group of axes.
static Value groupAxes(TFLBuilder &b, Value x, ArrayRef<Dims> groups) {
  Dims order, shape;
  for (const Dims &group : groups) {
    order.append(group);
    shape.push_back(ShapedType::getNumElements(getSizes(x, group)));
  }
  return b.reshape(b.transpose(x, order), shape);
}

static Value rewrite(HLODotGeneralOp op, TFLBuilder &b) {
  Value x = op.getLhs(), y = op.getRhs();
  Dims xBatch(op.getLhsBatchingDimensions());
  Dims yBatch(op.getRhsBatchingDimensions());
  Dims xSummed(op.getLhsContractingDimensions());
  Dims ySummed(op.getRhsContractingDimensions());
  Dims rows = getOtherAxes(b, x, join(xBatch, xSummed));
  Dims columns = getOtherAxes(b, y, join(yBatch, ySummed));
  if (b.hasFailed() ||
      !b.require(getSizes(x, xBatch) == getSizes(y, yBatch) &&
                     getSizes(x, xSummed) == getSizes(y, ySummed),
                 "pairs dimensions of different sizes"))
    return {};
  Value product =
      b.make<BatchMatMulOp>({groupAxes(b, x, {xBatch, rows, xSummed}),
                             groupAxes(b, y, {yBatch, ySummed, columns})},
                            {}, getElement(op));
  return b.reshape(product,
                   join(getSizes(x, join(xBatch, rows)), getSizes(y, columns)));
}

/// The order of axes that puts the `spatial` ones between two others.
static Dims getLayout(TFLBuilder &b, Value x, int64_t first,
                      ArrayRef<int64_t> spatial, int64_t last) {
  Dims order = join(Dims{first}, spatial, Dims{last});
  b.require(getOtherAxes(b, x, order).empty(),
            "does not name every dimension of its tensors");
  return order;
}

/// Takes channels last, with 2 or 3 spatial dimensions, and does not pad.
static Value convolve(TFLBuilder &b, Value x, Value filter,
                      ArrayRef<int64_t> strides, ArrayRef<int64_t> dilations) {
  SmallVector<Option> options = {{"padding", "VALID"}};
  static constexpr std::pair<StringLiteral, StringLiteral> kNames[] = {
      {"stride_d", "dilation_d_factor"},
      {"stride_h", "dilation_h_factor"},
      {"stride_w", "dilation_w_factor"}};
  for (auto [names, stride, dilation] : llvm::zip_equal(
           ArrayRef(kNames).take_back(strides.size()), strides, dilations)) {
    b.require(stride > 0 && dilation > 0, "has a stride or dilation below 1");
    options.append({{names.first, stride}, {names.second, dilation}});
  }
  if (b.hasFailed())
    return x;
  if (strides.size() == 2)
    return b.make<Conv2DOp>({x, filter, b.none()}, options);
  return b.make<Conv3DOp>({x, b.transpose(filter, {1, 2, 3, 4, 0}), b.none()},
                          options);
}

static Value rewrite(HLOConvolutionOp op, TFLBuilder &b) {
  size_t rank = op.getInputSpatialDimensions().size();
  if (!isa<FloatType>(getElement(op.getLhs())) || rank > 3 ||
      op.getBatchGroupCount() > 1 ||
      (rank == 3 && op.getFeatureGroupCount() > 1))
    return {};
  Value x = op.getLhs(), filter = op.getRhs();
  Dims input =
      getLayout(b, x, op.getInputBatchDimension(),
                op.getInputSpatialDimensions(), op.getInputFeatureDimension());
  Dims kernel = getLayout(b, filter, op.getKernelOutputFeatureDimension(),
                          op.getKernelSpatialDimensions(),
                          op.getKernelInputFeatureDimension());
  Dims output = getLayout(b, op, op.getOutputBatchDimension(),
                          op.getOutputSpatialDimensions(),
                          op.getOutputFeatureDimension());
  b.require(kernel.size() == input.size() && output.size() == input.size(),
            "has tensors of different ranks");
  if (b.hasFailed())
    return {};
  x = pad(
      b, b.transpose(x, input), b.scalar(0, x),
      join(Dims(2, 0), getList(b, op.getPadding(), 2 * rank, 0), Dims(2, 0)),
      join(Dims{1}, getList(b, op.getLhsDilation(), rank, 1), Dims{1}));
  filter = b.transpose(filter, kernel);
  for (auto [axis, isReversed] : llvm::enumerate(op.getWindowReversal()))
    if (isReversed)
      filter = b.make<ReverseV2Op>({filter, b.ints(axis + 1)});
  if (b.hasFailed())
    return {};

  // TFL has no convolution along fewer than two dimensions.
  Dims ones(rank < 2 ? 2 - rank : 0, 1);
  auto addRows = [&](Value value) {
    Dims shape = getDims(value);
    shape.insert(shape.begin() + 1, ones.begin(), ones.end());
    return b.reshape(value, shape);
  };
  x = addRows(x);
  x = convolve(b, x, addRows(filter),
               join(ones, getList(b, op.getWindowStrides(), rank, 1)),
               join(ones, getList(b, op.getRhsDilation(), rank, 1)));
  if (b.hasFailed())
    return {};
  Dims shape = getDims(x);
  shape.erase(shape.begin() + 1, shape.begin() + 1 + ones.size());
  return b.transpose(b.reshape(x, shape), invertPermutationVector(output));
}

/// The function of a reduction of one input.
template <typename OpT>
static std::optional<ReduceFunction> matchReduction(OpT op) {
  if (op->getNumOperands() != 2 || op->getNumResults() != 1)
    return std::nullopt;
  return matchCombiner(op.getBody());
}

static Value rewrite(HLOReduceWindowOp op, TFLBuilder &b) {
  std::optional<ReduceFunction> function = matchReduction(op);
  if (!function)
    return {};
  Value x = op.getOperand(0), initial = op.getOperand(1);
  int64_t rank = getRank(x);
  x = pad(b, x, initial, getList(b, op.getPadding(), 2 * rank, 0),
          getList(b, op.getBaseDilations(), rank, 1));
  return b.make<ReduceWindowOp>(
      {x, initial, b.ints(op.getWindowDimensions()),
       b.ints(getList(b, op.getWindowStrides(), rank, 1)),
       b.ints(getList(b, op.getWindowDilations(), rank, 1))},
      {{"reduce_function", stringifyEnum(*function)}});
}

static Value rewrite(HLOReduceOp op, TFLBuilder &b) {
  std::optional<ReduceFunction> function = matchReduction(op);
  if (!function)
    return {};
  Value x = op.getOperand(0);
  Dims kept = getOtherAxes(b, x, op.getDimensions());
  Dims window = getDims(x);
  for (int64_t axis : kept)
    window[axis] = 1;
  Value ones = b.ints(Dims(window.size(), 1));
  Value reduced =
      b.make<ReduceWindowOp>({x, op.getOperand(1), b.ints(window), ones, ones},
                             {{"reduce_function", stringifyEnum(*function)}});
  return b.reshape(reduced, getSizes(x, kept));
}

static bool hasStaticShapes(Operation *op) {
  auto isStatic = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor && tensor.hasStaticShape();
  };
  return llvm::all_of(op->getOperandTypes(), isStatic) &&
         llvm::all_of(op->getResultTypes(), isStatic);
}

static Value rewriteAny(Operation *op, TFLBuilder &b) {
  if (StringRef name = getPlainName(op); !name.empty() && !comparesBits(op))
    return b.make(name, op->getOperands(), {}, getElement(op->getResult(0)))
        .front();
  auto apply = [&](auto typed) { return rewrite(typed, b); };
  return TypeSwitch<Operation *, Value>(op)
      .Case<HLOCbrtOp, HLOClampOp, HLOConcatenateOp, HLODynamicUpdateSliceOp,
            HLORemainderOp, HLOSliceOp, HLOTransposeOp>(apply)
      .Case<HLOBroadcastInDimOp, HLOConvolutionOp, HLODotGeneralOp,
            HLODynamicSliceOp, HLOIotaOp, HLOPadOp, HLOReduceOp,
            HLOReduceWindowOp, HLOReshapeOp>([&](auto typed) {
        return hasStaticShapes(op) ? apply(typed) : Value();
      })
      .Default([](Operation *) { return Value(); });
}

FailureOr<bool> rewriteStableHLO(Operation *root) {
  IRRewriter rewriter(root->getContext());
  bool hasChanged = false;
  // The ops in a region come before the op that matches them.
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    if (!op->getName().getStringRef().starts_with("tfl.stablehlo_"))
      return success();
    TFLBuilder b(rewriter, op);
    if (Value replacement = rewriteAny(op, b))
      hasChanged |= succeeded(b.replace(replacement));
    return b.hasFailed() ? op->emitOpError(b.getError()) : success();
  });
  if (result.wasInterrupted())
    return failure();
  return hasChanged;
}

} // namespace mlir::tosa_opt::tfl
