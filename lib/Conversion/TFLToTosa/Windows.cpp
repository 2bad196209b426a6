//===- Windows.cpp - Sliding windows, as TOSA has them --------------------===//

#include "Conversion/TFLToTosa/Windows.h"

namespace mlir::tosa_opt {

FittedWindows::FittedWindows(TosaBuilder &b, Value x,
                             ArrayRef<tfl::Window> windows) {
  Shape read(getShape(x));
  for (auto [window, size] : llvm::zip(windows, llvm::drop_begin(read))) {
    auto amounts = window.getPadding(size);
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
  input = b.slice(x, Shape(read.size(), 0), read);
}

Shape FittedWindows::getResultShape(int64_t channels) const {
  Shape shape = {getShape(input).front()};
  shape.append(positions);
  shape.push_back(channels);
  return shape;
}

} // namespace mlir::tosa_opt
