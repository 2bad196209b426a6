//===- Constants.cpp - Constants and their like ---------------------------===//

#include "Conversion/TFLToTosa/Core/ShapeLists.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::tosa_opt {

static Results convertConstant(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  if (tfl::isVariable(result))
    return c.refuse("it is the state of an operator that is not converted");
  auto elements = op->getAttrOfType<ElementsAttr>("value");
  if (!isa_and_nonnull<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(
          elements))
    return c.refuse("its value is not dense numbers");
  // A resource that the text has elided may stay so.
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
      resource && resource.getRawHandle().getBlob() && !isReadable(resource))
    return c.refuse("its data does not have the size of its type");
  // Text may give stored integers in another width.
  if (ElementsAttr stored = tfl::getConstant(result))
    elements = stored;
  // Of a splat, one element is converted and then repeated.
  Shape whole(elements.getShapedType().getShape());
  Shape shape = whole;
  if (elements.isSplat() && elements.size() > 1) {
    shape.assign(shape.size(), 1);
    elements = cast<DenseElementsAttr>(elements).resizeSplat(
        elements.getShapedType().clone(shape));
  }
  if (isComplex(result)) {
    shape.push_back(2);
    whole.push_back(2);
  }
  auto type =
      RankedTensorType::get(shape, getStorageElement(result, c.version));

  Type stored = elements.getElementType();
  Value value;
  unsigned width = getStoredWidth(result);
  bool isNarrowUnsigned = isUnsigned(result) && width < 8;
  if ((stored.isInteger(64) && !c.isWide(result)) || isNarrowUnsigned) {
    std::optional<ConstantBytes> bytes = ConstantBytes::get(elements);
    if (!bytes)
      return c.refuse("its data is not in the file");
    value = c.constant(makeIntConstant(type, [&](int64_t i) {
      int64_t element = bytes->getInt(i);
      if (isNarrowUnsigned)
        element &= llvm::maxUIntN(width);
      c.require(llvm::isInt<32>(element),
                "its value " + Twine(element) + " does not fit in TOSA's i32");
      return element;
    }));
  } else {
    value = c.constant(reinterpretConstant(elements, type));
  }
  return Results::fromBytes(c.broadcastTo(value, whole));
}

static Results convertFill(tfl::FillOp op, PatternContext &c) {
  Value x = c.reshape(c.getLike(op.getInput(), op), kDynamic);
  std::optional<Extents> shape = getResultExtents(c, op->getOperand(0), op);
  return shape ? broadcastToExtents(c, isComplex(op) ? x : c.reshape(x, {}),
                                    *shape)
               : Results();
}

static Results convertZerosLike(tfl::ZerosLikeOp op, PatternContext &c) {
  double zero = isQuantized(op) ? c.getQuantization(op).zeroPoint : 0;
  return c.fillLike(c.get(op.getInput()), zero);
}

/// TOSA 1.0 has no op that reads a size, so this sums a row of ones of that
/// length.
static Results convertShape(tfl::ShapeOp op, PatternContext &c) {
  ArrayRef<int64_t> shape = getShape(op.getInput());
  SmallVector<Value> sizes;
  for (auto [axis, size] : llvm::enumerate(shape)) {
    if (size != kDynamic) {
      sizes.push_back(c.scalar(c.i32, size));
      continue;
    }
    Value x = c.getBytes(op.getInput());
    Shape line(getRank(x), 1);
    line[axis] = kDynamic;
    x = c.slice(x, Shape(getRank(x), 0), line);
    Value ones = c.cast(c.fillLike(c.reshape(x, kDynamic), 1), c.i32);
    sizes.push_back(c.reduce(Reduction::Sum, ones, 0));
  }
  return c.cast(c.concat(sizes, 0), c.isWide(op) ? c.i64 : c.i32);
}

static Results convertBroadcastArgs(tfl::BroadcastArgsOp op,
                                    PatternContext &c) {
  if (!isPlainInteger(op))
    return c.refuseType(op);
  int64_t rank = getProduct(getShape(op));
  auto getSizes = [&](Value original) {
    int64_t count = getProduct(getShape(original));
    if (count == 0)
      return c.splat(c.isWide(op) ? c.i64 : c.i32, rank, 1);
    return c.padAxis(c.reshape(c.getInteger(original), count), 0, rank - count,
                     0, 1);
  };
  Value a = getSizes(op.getS0());
  Value b = getSizes(op.getS1());
  return c.cast(c.select(c.equal(a, 1), b, a),
                getStorageElement(op, c.version));
}

/// The length of a range from one size to another, in constant steps.
static Extent findLength(tfl::RangeOp op, PatternContext &c) {
  auto start = requireExtents(c, op.getStart(), 1, "start");
  auto limit = requireExtents(c, op.getLimit(), 1, "limit");
  auto delta = findExtents(c, op.getDelta());
  int64_t step = delta ? delta->front().get() : kDynamic;
  if (!start || !limit ||
      !c.require(step != kDynamic && step != 0,
                 "its step is not a constant other than 0"))
    return 1;
  Extent distance = step > 0 ? limit->front() - start->front()
                             : start->front() - limit->front();
  return distance.ceilDiv(std::abs(step));
}

/// Only the length must be known: the start and the step may be computed.
static Results convertRange(tfl::RangeOp op, PatternContext &c) {
  if (!c.requireSameElements({op.getStart(), op.getDelta(), op.getOutput()}))
    return {};
  if (isQuantized(op) || isBool(op))
    return c.refuseType(op);
  Extent length =
      getShape(op)[0] == kDynamic ? findLength(op, c) : getShape(op)[0];
  if (!c.require(length.isKnown() && (!length.isStatic() || length.get() > 0),
                 "TOSA has no tensor without elements"))
    return {};
  Value steps = c.cast(countTo(c, length), getStorageElement(op, c.version));
  Value offsets = c.mul(steps, c.get(op.getDelta()));
  return c.add(offsets, c.get(op.getStart()));
}

void populateConstants(PatternList &list) {
  for (StringRef name :
       {tfl::ConstOp::getOperationName(), tfl::QConstOp::getOperationName(),
        arith::ConstantOp::getOperationName()})
    list.add(name, "TFLConst", kDynamicShapes | kComplexElements,
             convertConstant);
  list.add(convertFill, kComputedShapes | kComplexElements);
  list.add(convertZerosLike, kDynamicShapes | kComplexElements);
  list.add(convertShape, kDynamicShapes | kComplexElements);
  list.add(convertBroadcastArgs, kEmptyOperands);
  list.add(convertRange, kComputedShapes);
}

} // namespace mlir::tosa_opt
