//===- Bitcasts.cpp - The same bytes as another type ----------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/FloatBits.h"

namespace mlir::tosa_opt {

/// The bits in an element of `original`, or 0 if TOSA does not hold just those.
static int64_t getWidth(Value original) {
  Type element = getElementType(original);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  int64_t width = element.getIntOrFloatBitWidth();
  return llvm::is_contained({8, 16, 32}, width) ? width : 0;
}

static Results convertBitcast(tfl::BitcastOp op, PatternContext &c) {
  int64_t from = getWidth(op.getInput()), to = getWidth(op);
  if (from == 0 || to == 0)
    return c.refuseType(from == 0 ? op.getInput() : op.getOutput());
  Value x = c.getBytes(op.getInput());
  Type element = getStorageElement(op);
  if (getElementType(x) == element)
    return Results::fromBytes(x);
  x = isFloat(x) ? encodeFloat(c, x) : c.cast(x, c.i32);

  // The narrow elements are the wide one's pieces, the lowest first.
  int64_t narrow = std::min(from, to);
  int64_t count = std::max(from, to) / narrow;
  Shape places;
  for (int64_t piece = 0; piece < count; ++piece)
    places.push_back(piece * narrow);
  if (from > to) {
    x = c.reshape(x, {kDynamic, 1});
    x = c.shiftRight(x, c.ints(c.i32, count, places));
  } else if (from < to) {
    x = c.bitwiseAnd(c.reshape(x, {kDynamic, count}), (1 << narrow) - 1);
    x = c.shiftLeft(x, c.ints(c.i32, count, places));
    x = c.reduce(Reduction::Sum, x, 1);
  }
  x = c.reshape(x, getShape(op));
  return Results::fromBytes(isa<FloatType>(element) ? decodeFloat(c, x, element)
                                                    : c.cast(x, element));
}

void populateBitcasts(PatternList &list) {
  list.add(convertBitcast, kDynamicShapes);
}

} // namespace mlir::tosa_opt
