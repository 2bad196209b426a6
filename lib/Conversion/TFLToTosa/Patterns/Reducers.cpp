//===- Reducers.cpp - Sum, product, minimum and maximum -------------------===//

#include "Conversion/TFLToTosa/Patterns/Reducers.h"

namespace mlir::tosa_opt {

static bool isExtremum(Reduction kind) {
  return kind == Reduction::Max || kind == Reduction::Min;
}

/// Whether one true value makes the reduction of bool values true.
static bool isDisjunction(Reduction kind) {
  return kind == Reduction::Any || kind == Reduction::Max ||
         kind == Reduction::Sum;
}

std::optional<Reduction> getReduction(tfl::ReduceFunction function) {
  switch (function) {
  case tfl::ReduceFunction::ADD:
    return Reduction::Sum;
  case tfl::ReduceFunction::MUL:
    return Reduction::Product;
  case tfl::ReduceFunction::MINIMUM:
    return Reduction::Min;
  case tfl::ReduceFunction::MAXIMUM:
    return Reduction::Max;
  case tfl::ReduceFunction::ALL:
    return Reduction::All;
  case tfl::ReduceFunction::ANY:
    return Reduction::Any;
  case tfl::ReduceFunction::UNSUPPORTED:
    break;
  }
  return std::nullopt;
}

Value getCombinable(PatternContext &c, Reduction kind, Value original) {
  bool isLogical = kind == Reduction::All || kind == Reduction::Any;
  if ((isQuantized(original) && !isExtremum(kind)) ||
      (isLogical && !isBool(original)))
    c.refuseType(original);
  // Narrow sums and products wrap, and so may be cut short at the very end.
  Value x = isExtremum(kind) ? c.getOrdered(original) : c.get(original);
  return isFloat(original) || isBool(original) || c.isWide(original)
             ? x
             : c.cast(x, c.i32);
}

Value fromCombinable(PatternContext &c, Reduction kind, Value x, Value result) {
  return isExtremum(kind) ? c.fromOrdered(x, result)
                          : c.cast(x, getStorageElement(result, c.version));
}

Value combine(TosaBuilder &b, Reduction kind, Value x, Value y) {
  if (getElementType(x) == b.i1)
    return isDisjunction(kind) ? b.logicalOr(x, y) : b.logicalAnd(x, y);
  if (isExtremum(kind))
    return kind == Reduction::Max ? b.maximum(x, y) : b.minimum(x, y);
  return kind == Reduction::Sum ? b.add(x, y) : b.mul(x, y);
}

double getIdentity(Reduction kind, Type element) {
  if (element.isInteger(1))
    return isDisjunction(kind) ? 0 : 1;
  if (!isExtremum(kind))
    return kind == Reduction::Sum ? 0 : 1;
  if (isa<FloatType>(element))
    return (kind == Reduction::Max ? -1 : 1) *
           std::numeric_limits<double>::infinity();
  unsigned width = element.getIntOrFloatBitWidth();
  return kind == Reduction::Max ? llvm::minIntN(width) : llvm::maxIntN(width);
}

} // namespace mlir::tosa_opt
