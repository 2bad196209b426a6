//===- Layout.cpp - Reshaping, joining and padding ------------------------===//
//
// As in LiteRT, these ops copy the stored integers of a quantized tensor,
// whatever scale their result states. Only joining tensors of different scales
// rescales.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Core/ShapeLists.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"

#include <cmath>

namespace mlir::tosa_opt {

static Results convertReshape(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  Value x = c.getLike(op->getOperand(0), result);
  // Equal types do not make it a copy: the dynamic sizes may differ.
  if (!isa<tfl::ReshapeOp>(op) || llvm::count(getShape(result), kDynamic) <= 1)
    return c.reshape(x, getStorageShape(result));
  if (!c.computesShapes)
    return c.refuse("TOSA cannot reshape to more than one dynamic size");
  std::optional<Extents> shape = getResultExtents(c, op->getOperand(1), result);
  if (!shape)
    return {};
  for (Extent &extent : *shape)
    if (extent.get() == -1) {
      extent = 1;
      extent = multiplyAll(getExtents(c, x)).floorDiv(multiplyAll(*shape));
    }
  return reshapeTo(c, x, *shape);
}

static Results convertTranspose(tfl::TransposeOp op, PatternContext &c) {
  std::optional<Shape> permutation = c.getInts(op.getPerm(), "permutation");
  if (!permutation)
    return {};
  for (int64_t &axis : *permutation)
    axis = normalizeAxis(axis, getRank(op));
  if (isComplex(op))
    permutation->push_back(getRank(op));
  return c.transpose(c.getLike(op.getInput(), op), *permutation);
}

static Results convertReverse(tfl::ReverseV2Op op, PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  for (int64_t axis : c.getInts(op.getAxis(), "axis").value_or(Shape()))
    x = c.reverse(x, normalizeAxis(axis, getRank(op)));
  return x;
}

//===----------------------------------------------------------------------===//
// Blocks of pixels
//===----------------------------------------------------------------------===//

static Results convertSpaceToDepth(tfl::SpaceToDepthOp op, PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  int64_t block = op.getBlockSize();
  Extents in = getExtents(c, x);
  Extents out = withStatic({in[0], in[1].floorDiv(block), in[2].floorDiv(block),
                            in[3] * block * block},
                           getShape(op));
  x = reshapeTo(c, x, {out[0], out[1], block, out[2], block, in[3]});
  return reshapeTo(c, c.moveAxis(x, 2, 3), out);
}

static Results convertDepthToSpace(tfl::DepthToSpaceOp op, PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  int64_t block = op.getBlockSize();
  Extents in = getExtents(c, x);
  Extents out = withStatic(
      {in[0], in[1] * block, in[2] * block, in[3].floorDiv(block * block)},
      getShape(op));
  x = reshapeTo(c, x, {in[0], in[1], in[2], block, block, out[3]});
  return reshapeTo(c, c.moveAxis(x, 2, 3), out);
}

/// The stored value of zero in `original`.
static int32_t getZero(PatternContext &c, Value original) {
  return isQuantized(original) ? c.getQuantization(original).zeroPoint : 0;
}

static Results convertSpaceToBatch(tfl::SpaceToBatchNdOp op,
                                   PatternContext &c) {
  std::optional<Shape> blocks = c.getInts(op.getBlockShape(), "block shape");
  std::optional<Shape> padding = c.getInts(op.getPaddings(), "padding");
  if (!blocks || !padding)
    return {};
  padding->insert(padding->begin(), 2, 0);
  Value x = c.getLike(op.getInput(), op);
  padding->resize(2 * getRank(x), 0);
  x = c.pad(x, *padding, getZero(c, op));

  // [batch, rows, block, ..., rest] becomes [block..., batch, rows..., rest].
  Extents in = getExtents(c, x), out = in, split = {in[0]};
  Shape first, second = {0};
  for (auto [i, block] : llvm::enumerate(*blocks)) {
    out[0] = out[0] * block;
    out[i + 1] = getShape(op)[i + 1] != kDynamic ? getShape(op)[i + 1]
                                                 : in[i + 1].floorDiv(block);
    split.append({out[i + 1], block});
    second.push_back(2 * i + 1);
    first.push_back(2 * i + 2);
  }
  second.push_back(split.size());
  split.push_back(multiplyAll(ArrayRef(in).drop_front(blocks->size() + 1)));
  first.append(second);
  return reshapeTo(c, c.transpose(reshapeTo(c, x, split), first),
                   withStatic(out, getStorageShape(op)));
}

static Results convertBatchToSpace(tfl::BatchToSpaceNdOp op,
                                   PatternContext &c) {
  std::optional<Shape> blocks = c.getInts(op.getBlockShape(), "block shape");
  std::optional<Shape> crops = c.getInts(op.getCrops(), "crops");
  if (!blocks || !crops)
    return {};
  Value x = c.getLike(op.getInput(), op);
  int64_t count = blocks->size();

  // [block..., batch, rows..., rest] becomes [batch, rows, block, ..., rest].
  Extents in = getExtents(c, x), whole = withStatic(in, getStorageShape(op));
  if (getShape(op)[0] == kDynamic)
    whole[0] = in[0].floorDiv(getProduct(*blocks));
  Extents split(blocks->begin(), blocks->end()), start(whole.size(), 0),
      kept = whole;
  split.push_back(whole[0]);
  Shape order = {count};
  for (auto [i, block] : llvm::enumerate(*blocks)) {
    split.push_back(in[i + 1]);
    order.push_back(count + 1 + i);
    order.push_back(i);
    whole[i + 1] = in[i + 1] * block;
    start[i + 1] = (*crops)[2 * i];
    kept[i + 1] = whole[i + 1] - start[i + 1] - (*crops)[2 * i + 1];
    c.require(whole[i + 1].isKnown(), "its image sizes are not static");
  }
  order.push_back(split.size());
  split.push_back(multiplyAll(ArrayRef(in).drop_front(count + 1)));
  x = reshapeTo(c, c.transpose(reshapeTo(c, x, split), order), whole);
  return sliceTo(c, x, start, withStatic(kept, getStorageShape(op)));
}

//===----------------------------------------------------------------------===//
// Joining
//===----------------------------------------------------------------------===//

/// An operand with the quantization of `result`.
static Value getInScaleOf(PatternContext &c, Value operand, Value result) {
  Value x = c.getLike(operand, result);
  if (!isQuantized(operand) ||
      getElementType(operand) == getElementType(result))
    return x;
  Quantization from = c.getQuantization(operand);
  Quantization to = c.getQuantization(result);
  // The int16 kernel of CONCATENATION copies, whatever the scales.
  if (from.isSameScaleAs(to) || (getElementType(x) == c.i16 &&
                                 result.getDefiningOp<tfl::ConcatenationOp>()))
    return x;
  if (!isUnsigned(operand) || getElementType(x) != c.i8)
    return c.rescaleTo(result, x,
                       Multiplier::get(double{from.scale} / to.scale),
                       from.zeroPoint);
  // LiteRT's uint8 kernel works in float, on the unsigned values.
  float factor = from.scale * (1 / to.scale);
  int32_t zeroPoint = from.zeroPoint + 128;
  return c.lookUp(x, tabulateSteps(from, to, [&](int32_t steps) {
                    return std::round((steps + zeroPoint) * factor +
                                      -zeroPoint * factor);
                  }));
}

static Results convertConcatenation(tfl::ConcatenationOp op,
                                    PatternContext &c) {
  SmallVector<Value> parts;
  for (Value operand : op.getValues())
    if (!llvm::is_contained(getShape(operand), 0))
      parts.push_back(c.expandToRank(getInScaleOf(c, operand, op),
                                     getStorageShape(op).size()));
  if (parts.empty())
    return c.refuse("TOSA has no tensor without elements");
  Value joined = c.concat(parts, normalizeAxis(op.getAxis(), getRank(op)));
  if (op.getFusedActivationFunction() == tfl::Activation::NONE)
    return joined;
  return c.activate(joined, op.getFusedActivationFunction(), op);
}

static Results convertPack(tfl::PackOp op, PatternContext &c) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op));
  Shape layer = getStorageShape(op);
  layer[axis] = 1;
  SmallVector<Value> parts;
  for (Value operand : op.getValues())
    parts.push_back(c.reshape(getInScaleOf(c, operand, op), layer));
  return c.concat(parts, axis);
}

static Results convertTile(tfl::TileOp op, PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  Shape multiples;
  if (std::optional<Shape> known = c.findInts(op.getMultiples())) {
    multiples = *known;
  } else if (c.computesShapes && !getTensorType(op).hasStaticShape()) {
    auto counts =
        requireExtents(c, op.getMultiples(), getRank(op), "list of multiples");
    if (!counts)
      return {};
    counts->resize(getRank(x), 1);
    return tileBy(c, x, *counts);
  } else if (c.requireStatic(op.getInput(), "input") &&
             c.requireStatic(op, "result")) {
    for (auto [from, to] :
         llvm::zip_equal(getShape(op.getInput()), getShape(op)))
      multiples.push_back(to / from);
  }
  multiples.resize(getRank(x), 1);
  return c.tile(x, multiples);
}

static Results convertBroadcastTo(tfl::BroadcastToOp op, PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  if (!c.computesShapes && !c.requireStatic(op, "result"))
    return {};
  std::optional<Extents> shape = getResultExtents(c, op->getOperand(1), op);
  return shape ? broadcastToExtents(c, x, *shape) : Results();
}

//===----------------------------------------------------------------------===//
// Padding
//===----------------------------------------------------------------------===//

static std::optional<Shape> getPadding(Operation *op, PatternContext &c) {
  std::optional<Shape> padding = c.getInts(op->getOperand(1), "padding");
  if (padding &&
      !c.require(llvm::all_of(*padding, [](int64_t n) { return n >= 0; }),
                 "its padding is negative"))
    return std::nullopt;
  return padding;
}

static Results convertPad(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  bool hasValue = op->getNumOperands() == 3 && isPresent(op->getOperand(2));
  if (c.computesShapes && !hasValue && !c.findInts(op->getOperand(1))) {
    auto amounts =
        requireExtents(c, op->getOperand(1), 2 * getRank(result), "padding");
    Value x = c.getLike(op->getOperand(0), result);
    for (int64_t axis = 0; amounts && axis < getRank(result); ++axis)
      x = padAlong(c, x, axis, (*amounts)[2 * axis], (*amounts)[2 * axis + 1],
                   getZero(c, result));
    return x;
  }
  std::optional<Shape> padding = getPadding(op, c);
  if (!padding)
    return {};
  Value x = c.getLike(op->getOperand(0), result);
  padding->resize(2 * getRank(x), 0);
  if (!hasValue)
    return c.pad(x, *padding, getZero(c, result));
  if (isComplex(result))
    return c.refuseType(result);
  return c.pad(x, *padding, c.getLike(op->getOperand(2), result));
}

static Results convertMirrorPad(tfl::MirrorPadOp op, PatternContext &c) {
  std::optional<Shape> padding = getPadding(op, c);
  if (!padding)
    return {};
  Value x = c.getLike(op.getInput(), op);
  // A reflection leaves out the element at the edge.
  int64_t skip = op.getMode() == tfl::MirrorPadMode::REFLECT;
  for (auto [axis, size] : llvm::enumerate(getShape(op.getInput()))) {
    int64_t before = (*padding)[2 * axis];
    int64_t after = (*padding)[2 * axis + 1];
    if (size != kDynamic && std::max(before, after) > size - skip)
      return c.refuse("its padding is wider than its input");
    SmallVector<Value, 3> parts;
    if (before > 0)
      parts.push_back(c.reverse(c.sliceAxis(x, axis, skip, before), axis));
    parts.push_back(x);
    if (after > 0)
      parts.push_back(
          size == kDynamic
              ? c.sliceAxis(c.reverse(x, axis), axis, skip, after)
              : c.reverse(c.sliceAxis(x, axis, size - skip - after, after),
                          axis));
    x = c.concat(parts, axis);
  }
  return x;
}

static Results convertDilate(tfl::DilateOp op, PatternContext &c) {
  std::optional<Shape> factors = c.getInts(op.getDilations(), "dilations");
  Value input = c.getLike(op.getInput(), op);
  Value fill = c.reshape(c.getLike(op.getPaddingValue(), op), kDynamic);
  if (!c.getRefusal().empty())
    return {};
  auto dilate = [&](Value x, Value value) {
    for (auto [axis, factor] : llvm::enumerate(*factors))
      x = c.dilateAxis(x, axis, factor, value);
    return x;
  };
  if (!isComplex(op))
    return dilate(input, fill);
  SmallVector<Value> parts;
  for (int64_t part : {0, 1}) {
    Value x = c.sliceAxis(input, getRank(op), part, 1);
    parts.push_back(dilate(x, c.sliceAxis(fill, 0, part, 1)));
  }
  return c.concat(parts, getRank(op));
}

void populateLayout(PatternList &list) {
  constexpr unsigned kAnyTensor = kDynamicShapes | kComplexElements;
  list.addEach<tfl::ReshapeOp, tfl::SqueezeOp, tfl::ExpandDimsOp>(
      convertReshape, kAnyTensor);
  list.add(convertTranspose, kAnyTensor);
  list.add(convertDilate, kAnyTensor);
  list.add(convertReverse, kAnyTensor);
  list.add(convertSpaceToDepth, kDynamicShapes);
  list.add(convertDepthToSpace, kDynamicShapes);
  list.add(convertSpaceToBatch, kAnyTensor);
  list.add(convertBatchToSpace, kAnyTensor);
  list.add(convertConcatenation, kAnyTensor | kEmptyOperands);
  list.add(convertPack, kAnyTensor);
  list.add(convertTile, kAnyTensor);
  list.add(convertBroadcastTo, kAnyTensor);
  list.addEach<tfl::PadOp, tfl::PadV2Op>(convertPad, kAnyTensor);
  list.add(convertMirrorPad, kAnyTensor);
}

} // namespace mlir::tosa_opt
