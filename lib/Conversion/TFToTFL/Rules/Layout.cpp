//===- Layout.cpp - TF ops that make or move elements ---------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "Support/Constants.h"

namespace mlir::tosa_opt::tf {

using namespace tfl;

/// Makes a tfl op with one result like `input` for each result of the TF op.
static Results makeParts(RuleContext &b, StringRef name, ValueRange operands,
                         Value input, ArrayRef<Option> options) {
  return b.make(name, operands, options,
                SmallVector<Type>(b.getOp()->getNumResults(),
                                  getElementTypeOrSelf(input)));
}

static int64_t countResults(RuleContext &b) {
  return b.getOp()->getNumResults();
}

//===----------------------------------------------------------------------===//
// Constants and shapes
//===----------------------------------------------------------------------===//

static Results constant(RuleContext &b) {
  auto value = b.getOp()->getAttrOfType<ElementsAttr>("value");
  if (!value || !isa<RankedTensorType>(value.getType()) ||
      !isa<IntegerType, FloatType, ComplexType>(value.getElementType()))
    return b.failForOperand("is not a tensor of numbers");
  if (!isReadable(value))
    return b.fail("has no data in this file; export the model with "
                  "utils/export-tf, which keeps the weights");
  b.require(isWithinLimits(value.getShapedType().getShape()), "is too large");
  return b.constant(value);
}

static Results ensureShape(RuleContext &b) {
  Value input = b.getOperand(0);
  auto from = cast<ShapedType>(input.getType());
  auto to = cast<ShapedType>(b.getOp()->getResult(0).getType());
  return !from.hasStaticShape() && to.hasStaticShape()
             ? b.reshape(input, to.getShape())
             : input;
}

static Results shapeN(RuleContext &b) {
  Results shapes;
  for (Value operand : b.getOperands())
    shapes.push_back(b.make<ShapeOp>(operand, {}, b.getResultElement()));
  return shapes;
}

static Results size(RuleContext &b) {
  Type element = b.getResultElement();
  if (auto type = cast<ShapedType>(b.getOperand(0).getType());
      type.hasStaticShape())
    return b.splat(type.getNumElements(), element);
  return b.make<ReduceProdOp>(
      {b.make<ShapeOp>(b.getOperand(0), {}, element), b.ints(0)});
}

static Results fill(RuleContext &b) {
  return b.make<FillOp>(b.getOperands(), {},
                        getElementTypeOrSelf(b.getOperand(1)));
}

static Results empty(RuleContext &b) {
  Type element = b.getResultElement();
  return b.make<FillOp>({b.getOperand(0), b.splat(0, element)}, {}, element);
}

static Results linSpace(RuleContext &b) {
  Value start = b.getOperand(0), stop = b.getOperand(1);
  b.requireSameElements({start, stop});
  b.requireFloat(start);
  int64_t count = b.getConstantInts(b.getOperand(2), 1, "num").front();
  if (!b.require(count > 0, "needs a positive num"))
    return {};
  if (count == 1)
    return b.reshape(start, 1);
  Value step = b.div(b.sub(stop, start), b.scalar(count - 1, start));
  Value steps = b.make<RangeOp>(
      {b.scalar(0, start), b.scalar(count - 1, start), b.scalar(1, start)});
  Value head = b.add(start, b.mul(step, steps));
  return b.concat({head, b.reshape(stop, 1)}, 0);
}

static Results invertPermutation(RuleContext &b) {
  Dims order = b.getConstantInts(b.getOperand(0), "permutation");
  Dims inverse;
  for (int64_t i : llvm::seq<int64_t>(order.size())) {
    b.require(llvm::is_contained(order, i), "needs a permutation");
    inverse.push_back(llvm::find(order, i) - order.begin());
  }
  return b.cast(b.ints(inverse), b.getResultElement());
}

//===----------------------------------------------------------------------===//
// Reshaping and reordering
//===----------------------------------------------------------------------===//

static Results squeeze(RuleContext &b) {
  Attribute axes =
      Builder(b.getContext()).getI64ArrayAttr(b.getInts("squeeze_dims"));
  return b.make<SqueezeOp>(b.getOperand(0), {{"squeeze_dims", axes}});
}

/// The first version takes a boolean for each dimension.
static Results reverse(RuleContext &b) {
  Dims flags =
      b.getConstantInts(b.getOperand(1), b.getRank(b.getOperand(0)), "dims");
  Dims axes;
  for (auto [axis, flag] : llvm::enumerate(flags))
    if (flag)
      axes.push_back(axis);
  return b.make<ReverseV2Op>({b.getOperand(0), b.ints(axes)});
}

static Results reverseSequence(RuleContext &b) {
  return b.make<ReverseSequenceOp>(b.getOperands(),
                                   {{"seq_dim", b.getInt("seq_dim", 0)},
                                    {"batch_dim", b.getInt("batch_dim", 0)}});
}

static Results roll(RuleContext &b) {
  Value x = b.getOperand(0);
  Dims shape = b.getShape(x);
  int64_t rank = shape.size();
  Dims axes = b.getConstantInts(b.getOperand(2), "axis");
  Dims shifts = b.getConstantInts(b.getOperand(1), axes.size(), "shift");
  for (auto [signedAxis, shift] : llvm::zip_equal(axes, shifts)) {
    if (signedAxis < -rank || signedAxis >= rank)
      return b.fail("has an axis out of range");
    int64_t axis = llvm::mod(signedAxis, rank);
    if (shape[axis] <= 0)
      return b.fail("needs a static, positive size along its axis");
    int64_t tail = llvm::mod(shift, shape[axis]);
    if (tail == 0)
      continue;
    Type element = getElementTypeOrSelf(x);
    Results parts =
        b.make(SplitVOp::getOperationName(),
               {x, b.ints({shape[axis] - tail, tail}), b.index(axis)},
               {{"num_splits", int64_t{2}}}, {element, element});
    x = b.concat({parts[1], parts[0]}, axis);
  }
  return x;
}

static int64_t getBlockSize(RuleContext &b) {
  int64_t size = b.getInt("block_size", 0);
  b.require(size > 0, "needs a positive block_size");
  return size;
}

template <typename OpT>
static Results moveBlocks(RuleContext &b) {
  DataFormat format(b, 4);
  return format.fromChannelsLast(
      b.make<OpT>(format.toChannelsLast(b.getOperand(0)),
                  {{"block_size", getBlockSize(b)}}));
}

/// The first versions have square blocks in two dimensions.
template <typename OpT>
static Results moveBatchBlocks(RuleContext &b) {
  return b.make<OpT>({b.getOperand(0), b.ints(Dims(2, getBlockSize(b))),
                      b.cast(b.getOperand(1), b.getI32())});
}

//===----------------------------------------------------------------------===//
// Joining and cutting
//===----------------------------------------------------------------------===//

static Results concatenate(RuleContext &b, ValueRange values, Value axis) {
  return b.concat(values, b.getConstantInts(axis, 1, "axis").front());
}

static Results concat(RuleContext &b) {
  return concatenate(b, b.getOperands().drop_front(), b.getOperand(0));
}

static Results concatV2(RuleContext &b) {
  return concatenate(b, b.getOperands().drop_back(), b.getOperands().back());
}

static Results pack(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  int64_t count = b.getOperands().size();
  return b.make<PackOp>(b.getOperands(), {{"values_count", count},
                                          {"axis", b.getInt("axis", 0)}});
}

static Results unpack(RuleContext &b) {
  return makeParts(b, UnpackOp::getOperationName(), b.getOperands(),
                   b.getOperand(0),
                   {{"num", countResults(b)}, {"axis", b.getInt("axis", 0)}});
}

static Results split(RuleContext &b) {
  return makeParts(b, SplitOp::getOperationName(), b.getOperands(),
                   b.getOperand(1), {{"num_splits", countResults(b)}});
}

static Results splitV(RuleContext &b) {
  Value sizes = b.cast(b.getOperand(1), b.getI32());
  return makeParts(b, SplitVOp::getOperationName(),
                   {b.getOperand(0), sizes, b.getOperand(2)}, b.getOperand(0),
                   {{"num_splits", countResults(b)}});
}

static Results padV2(RuleContext &b) {
  b.requireSameElements({b.getOperand(0), b.getOperand(2)});
  return becomes<PadV2Op>(b);
}

static Results mirrorPad(RuleContext &b) {
  std::optional<MirrorPadMode> mode =
      symbolizeMirrorPadMode(b.getString("mode"));
  if (!mode)
    return b.fail("needs the mode REFLECT or SYMMETRIC");
  Attribute attr = MirrorPadModeAttr::get(b.getContext(), *mode);
  return b.make<MirrorPadOp>(b.getOperands(), {{"mode", attr}});
}

/// Bounds as i32. An int64 bound past that range is clamped, and still means
/// the end of the axis.
static Value narrowBounds(RuleContext &b, Value bounds) {
  if (getElementTypeOrSelf(bounds) == b.getI32() || !getConstant(bounds))
    return b.cast(bounds, b.getI32());
  Dims values = b.getConstantInts(bounds, "bounds");
  for (int64_t &value : values)
    value = std::clamp<int64_t>(value, -INT32_MAX, INT32_MAX);
  return b.ints(values);
}

static Results stridedSlice(RuleContext &b) {
  SmallVector<Value> operands = {b.getOperand(0)};
  // A begin may be data. A computed end converts only if it is a size.
  Value begin = b.getOperand(1);
  operands.push_back(getConstant(begin) ? narrowBounds(b, begin)
                                        : b.narrowIndices(begin));
  for (Value bounds : b.getOperands().drop_front(2))
    operands.push_back(narrowBounds(b, bounds));
  // For a single index, TensorFlow ignores the begin_mask and LiteRT does not.
  SmallVector<Option> masks = {
      {"begin_mask",
       b.getInt("begin_mask", 0) & ~b.getInt("shrink_axis_mask", 0)}};
  for (StringRef name :
       {"end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"})
    masks.emplace_back(name, b.getInt(name, 0));
  return b.make<StridedSliceOp>(operands, masks);
}

ArrayRef<Rule> getLayoutRules() {
  static constexpr Rule rules[] = {
      {"BatchToSpace", 2, moveBatchBlocks<BatchToSpaceNdOp>},
      {"BatchToSpaceND", 3, withSizes<BatchToSpaceNdOp>},
      {"BroadcastArgs", 2, becomes<BroadcastArgsOp>},
      {"BroadcastTo", 2, withSizes<BroadcastToOp>},
      {"Concat", -2, concat},
      {"ConcatV2", -2, concatV2},
      {"Const HostConst", 0, constant},
      {"DepthToSpace", 1, moveBlocks<DepthToSpaceOp>},
      {"Empty", 1, empty, "Filled with zeros."},
      {"EnsureShape", 1, ensureShape, "Not checked at run time."},
      {"ExpandDims", 2, withSizes<ExpandDimsOp>},
      {"Fill", 2, fill},
      {"InvertPermutation", 1, invertPermutation, "Of a constant."},
      {"LinSpace", 3, linSpace},
      {"MirrorPad", 2, mirrorPad},
      {"Pack", -1, pack},
      {"Pad", 2, withSizes<PadOp>},
      {"PadV2", 3, padV2},
      {"Range", 3, becomes<RangeOp>},
      {"Rank", 1, becomes<RankOp>},
      {"Reshape", 2, withSizes<ReshapeOp>},
      {"Reverse", 2, reverse},
      {"ReverseSequence", 2, reverseSequence},
      {"ReverseV2", 2, withSizes<ReverseV2Op>},
      {"Roll", 3, roll, "`shift` must be constant."},
      {"Shape", 1, shapeN},
      {"ShapeN", -1, shapeN},
      {"Size", 1, size},
      {"Slice", 3, withSizes<SliceOp>},
      {"SpaceToBatch", 2, moveBatchBlocks<SpaceToBatchNdOp>},
      {"SpaceToBatchND", 3, withSizes<SpaceToBatchNdOp>},
      {"SpaceToDepth", 1, moveBlocks<SpaceToDepthOp>},
      {"Split", 2, split},
      {"SplitV", 3, splitV},
      {"Squeeze", 1, squeeze},
      {"StridedSlice", 4, stridedSlice},
      {"Tile", 2, withSizes<TileOp>},
      {"Transpose", 2, withSizes<TransposeOp>},
      {"Unpack", 1, unpack},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
