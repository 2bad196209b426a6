//===- LinearLayer.h - The arithmetic of a weighted sum ---------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_LINEARLAYER_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_LINEARLAYER_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// What convolutions and fully-connected layers share: TOSA's operands in
/// float, hybrid or integer form, and the way from the accumulator to the
/// result. A hybrid layer is computed in float.
class LinearLayer {
public:
  /// Where LiteRT's kernels for these operators differ from each other.
  struct Kernel {
    /// The filter's dimension of output channels.
    int64_t channelAxis = 0;
    /// Whether one filter scale is multiplied by the input's in float, not in
    /// double. It always is for uint8, and for a filter with a zero point,
    /// which comes from uint8.
    bool multipliesScalesInFloat = false;
    /// Whether an int16 layer accumulates in int32, and so rounds as int8 does.
    bool accumulatesInInt32 = false;
    /// Whether the pattern copes with, or refuses, a filter of dynamic shape.
    bool checksFilterSizes = false;
  };

  /// Takes originals. Nothing else may be used if the converter has refused.
  LinearLayer(PatternContext &c, Value input, Value filter, Value bias,
              Value result, Kernel kernel);

  /// Builds the TOSA convolution OpT, and scales its sums for the result. The
  /// last size in `shape` counts output channels, from `firstChannel` on.
  template <typename OpT, typename... Attributes>
  Value convolve(ArrayRef<int64_t> shape, int64_t firstChannel, Value x,
                 Value weights, Attributes... attributes) {
    Value addend = getBias(firstChannel, shape.back());
    Value sums = c.create<OpT>(shape, sumType, x, weights, addend,
                               inputZeroPoint, filterZeroPoint, attributes...,
                               isa<FloatType>(sumType) ? c.f32 : sumType);
    return scale(sums, firstChannel);
  }

  Value input;
  Value filter;
  /// The stored value of a zero in the input.
  int32_t inputZero = 0;

private:
  void prepareIntegers(Value originalInput, Value originalFilter);
  void prepareIntegerBias(Value original);
  Value getBias(int64_t first, int64_t count);
  Value scale(Value sums, int64_t firstChannel);

  PatternContext &c;
  Value result;
  Kernel kernel;
  Type sumType;
  Value inputZeroPoint, filterZeroPoint;
  /// Null if there is none. An i32 bias for i48 sums is added in `scale`.
  Value bias;
  SmallVector<Multiplier> multipliers;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_LINEARLAYER_H
