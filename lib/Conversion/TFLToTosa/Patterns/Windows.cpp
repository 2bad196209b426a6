//===- Windows.cpp - Sliding windows, as TOSA has them --------------------===//

#include "Conversion/TFLToTosa/Patterns/Windows.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"

namespace mlir::tosa_opt {

Placement::Placement(const tfl::Window &window, Extent size)
    : window(window), size(size),
      count(window.padding == tfl::Padding::SAME
                ? size.ceilDiv(window.stride)
                : (size - window.getSpan()).floorDiv(window.stride) + 1),
      length((count - 1) * window.stride + window.getSpan()) {
  auto amounts = window.getPadding(size.get());
  before = amounts ? amounts->first : (length.max(size) - size).floorDiv(2);
}

Value Placement::pad(TosaBuilder &b, Value x, int64_t axis,
                     double value) const {
  // An input of one element needs the most padding.
  auto [first, last] = *window.getPadding(size.isStatic() ? size.get() : 1);
  if (!isFloat(x))
    value = std::max<double>(
        value, llvm::minIntN(getElementType(x).getIntOrFloatBitWidth()));
  x = b.padAxis(x, axis, first, last, value);
  return size.isStatic()
             ? x
             : sliceAlong(b, x, axis, Extent(first) - before, length);
}

FittedWindows::FittedWindows(TosaBuilder &b, Value x,
                             ArrayRef<tfl::Window> windows,
                             std::optional<double> neutral) {
  Shape read(getShape(x));
  for (auto [i, window] : llvm::enumerate(windows)) {
    int64_t &size = read[i + 1];
    auto amounts = window.getPadding(size);
    if (b.computesShapes && size == kDynamic && window.stride > 1 &&
        window.kernel != kDynamic && (amounts || neutral)) {
      x = Placement(window, getExtent(b, x, i + 1))
              .pad(b, x, i + 1, neutral.value_or(0));
      amounts = {0, 0};
    }
    b.require(
        amounts.has_value(),
        "its SAME padding depends on a dynamic size, which TOSA's cannot");
    auto [before, after] = amounts.value_or(std::pair(0, 0));
    int64_t count = window.getOutputSize(size);
    if (count != kDynamic && size != kDynamic)
      size = std::min(size,
                      (count - 1) * window.stride + window.getSpan() - before);
    kernel.push_back(window.kernel);
    stride.push_back(window.stride);
    dilation.push_back(window.dilation);
    padding.append({before, after});
    positions.push_back(count);
  }
  if (neutral)
    absorbPadding(x, read, *neutral);
  input = b.slice(x, Shape(read.size(), 0), read);
}

/// Moves `x` and the sizes that are `read` of it to before a tosa.pad.
void FittedWindows::absorbPadding(Value &x, Shape &read, double neutral) {
  auto pad = x.getDefiningOp<tosa::PadOp>();
  SmallVector<int64_t> amounts;
  if (!pad ||
      !tosa::getConstShapeValues(pad.getPadding().getDefiningOp(), amounts))
    return;
  ElementsAttr fill = getTosaConstant(pad.getPadConst());
  Shape sizes(getShape(pad.getInput1()));
  auto getValue = [&]() -> double {
    return isFloat(x) ? readFloats(fill).front() : readInts(fill).front();
  };
  if (!fill || getValue() != neutral || amounts[0] != 0 || amounts[1] != 0 ||
      amounts.end()[-2] != 0 || amounts.back() != 0)
    return;
  Shape joined = padding;
  for (auto [i, size] : llvm::enumerate(kernel)) {
    int64_t before = amounts[2 * i + 2];
    if (read[i + 1] == kDynamic || before < 0 || read[i + 1] <= before)
      return;
    sizes[i + 1] = std::min(sizes[i + 1], read[i + 1] - before);
    joined[2 * i] += before;
    joined[2 * i + 1] += read[i + 1] - before - sizes[i + 1];
    // A pooling window may not lie wholly in the padding.
    int64_t limit = std::isinf(neutral) ? size - 1 : kMaxWindow;
    if (std::max(joined[2 * i], joined[2 * i + 1]) > limit)
      return;
  }
  x = pad.getInput1();
  read = sizes;
  padding = joined;
}

Shape FittedWindows::getResultShape(int64_t channels) const {
  Shape shape = {getShape(input).front()};
  shape.append(positions);
  shape.push_back(channels);
  return shape;
}

} // namespace mlir::tosa_opt
