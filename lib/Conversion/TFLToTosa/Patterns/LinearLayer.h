//===- LinearLayer.h - The arithmetic of a weighted sum ---------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_LINEARLAYER_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_LINEARLAYER_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Conversion/TFLToTosa/Patterns/ExactRescales.h"

namespace mlir::tosa_opt {

/// What convolutions and fully-connected layers share: TOSA's operands in
/// float, hybrid or integer form, and the way from the accumulator to the
/// result. A hybrid layer is computed in float; see also HybridLayer.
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
    /// Whether sums are multiplied by the factor in double, and then rounded.
    bool rescalesInDouble = false;
    /// Whether an int16 layer may have int16 weights.
    bool takesWideFilter = false;
  };

  /// Takes originals. Nothing else may be used if the converter has refused.
  LinearLayer(PatternContext &c, Value input, Value filter, Value bias,
              Value result, Kernel kernel);

  /// Builds the TOSA convolution OpT, and scales its sums for the result. The
  /// last size in `shape` counts output channels, from `firstChannel` on.
  template <typename OpT, typename... Attributes>
  Value convolve(ArrayRef<int64_t> shape, int64_t firstChannel, Value x,
                 Value weights, Attributes... attributes) {
    auto build = [&](Factor a, Factor b, Value addend) {
      Type type = getElementType(addend);
      return c.create<OpT>(shape, type, a.value, b.value, addend, a.zeroPoint,
                           b.zeroPoint, attributes...,
                           isa<FloatType>(type) ? c.f32 : type);
    };
    Factor a = {x, inputZeroPoint}, b = {weights, filterZeroPoint};
    if (sumType == c.i48 &&
        (kernel.rescalesInDouble || getElementType(weights) == c.i16))
      return convolveBytes(a, b, build);
    return scale(build(a, b, getBias(firstChannel, shape.back())),
                 firstChannel);
  }

  Value input;
  Value filter;
  /// The stored value of a zero in the input.
  int32_t inputZero = 0;

private:
  struct Factor {
    Value value, zeroPoint;
    /// The place of a byte in the int16 that it is a part of.
    int shift = 0;
  };
  SmallVector<Factor, 2> splitBytes(Factor whole);
  /// An int16 layer as int8 ones. TOSA cannot read all bits of an i48, and has
  /// no int16 filter.
  Value convolveBytes(Factor x, Factor weights,
                      function_ref<Value(Factor, Factor, Value bias)> build);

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
  /// From the steps of the sums to those of the result, for each channel.
  SmallVector<double> factors;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_LINEARLAYER_H
