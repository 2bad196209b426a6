//===- HybridLayer.h - Float layers that multiply integers ------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_HYBRIDLAYER_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_HYBRIDLAYER_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

/// A layer under `hybrid=integer`. Each row or image of its input is quantized
/// by its own range, as `x = scale * (q - zero)`. With weights `s * w`, its
/// result is
///
///   scale * (s * sum(q * w) - zero * s * sum(w)) + bias.
class HybridLayer {
public:
  /// Takes originals. Gives nothing for a layer that is to stay in float.
  static std::optional<HybridLayer> get(PatternContext &c, Value input,
                                        Value filter, Value bias, Value result);

  /// The [rows, channels] result of a fully-connected layer.
  Value multiply();
  /// The result of a convolution with no groups, on an input of static shape.
  Value convolve(ArrayRef<tfl::Window> windows);

private:
  struct QuantizedInput;

  HybridLayer(PatternContext &c, Value input, Value filter, Value bias)
      : c(c), input(input), filter(filter), bias(bias) {}

  Value sumProducts(Value steps, ArrayRef<int64_t> shape,
                    ArrayRef<int64_t> stride, ArrayRef<int64_t> dilation);
  Value sumBlocks(Value steps);
  Value sumWeights();
  Value finish(Value sums, const QuantizedInput &x);

  PatternContext &c;
  Value input, filter, bias;
  /// An f32 constant of [channels or 1, blocks].
  Value scales;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_HYBRIDLAYER_H
