//===- Bitcasts.cpp - The same bytes as another type ----------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/FloatBits.h"

namespace mlir::tosa_opt {

/// The bits in an element of `original`, or 0 if TOSA does not hold just those.
static int64_t getWidth(PatternContext &c, Value original) {
  Type element = getElementType(original);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  int64_t width = element.getIntOrFloatBitWidth();
  return llvm::is_contained({8, 16, 32}, width) || c.isWide(original) ? width
                                                                      : 0;
}

static Results convertBitcast(tfl::BitcastOp op, PatternContext &c) {
  int64_t from = getWidth(c, op.getInput()), to = getWidth(c, op);
  if (from == 0 || to == 0)
    return c.refuseType(from == 0 ? op.getInput() : op.getOutput());
  Value x = c.getBytes(op.getInput());
  Type element = getStorageElement(op, c.version);
  if (getElementType(x) == element)
    return Results::fromBytes(x);
  Type word = std::max(from, to) == 64 ? c.i64 : c.i32;
  x = c.cast(isFloat(x) ? encodeFloat(c, x) : x, word);

  // The narrow elements are the wide one's pieces, the lowest first.
  int64_t narrow = std::min(from, to);
  int64_t count = std::max(from, to) / narrow;
  Shape places;
  for (int64_t piece = 0; piece < count; ++piece)
    places.push_back(piece * narrow);
  Extents shape = getExtents(c, x);
  shape.resize(getRank(op), count);
  if (from > to) {
    x = c.reshape(x, {kDynamic, 1});
    x = c.shiftRight(x, c.ints(word, count, places));
  } else if (from < to) {
    x = c.bitwiseAnd(c.reshape(x, {kDynamic, count}),
                     (int64_t{1} << narrow) - 1);
    x = c.shiftLeft(x, c.ints(word, count, places));
    x = c.reduce(Reduction::Sum, x, 1);
  }
  x = reshapeTo(c, x, withStatic(shape, getShape(op)));
  return Results::fromBytes(isa<FloatType>(element)
                                ? decodeFloat(c, c.cast(x, c.i32), element)
                                : c.cast(x, element));
}

void populateBitcasts(PatternList &list) {
  list.add(convertBitcast, kDynamicShapes);
}

} // namespace mlir::tosa_opt
