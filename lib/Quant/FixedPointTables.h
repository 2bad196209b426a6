//===- FixedPointTables.h - Tables of LiteRT's fixed point ------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_FIXEDPOINTTABLES_H
#define TOSA_OPT_QUANT_FIXEDPOINTTABLES_H

#include "tosa-opt/Quant/Multiplier.h"
#include "tosa-opt/Quant/Tables.h"

namespace mlir::tosa_opt {

Table8 tabulateHardSwish(const Quantization &input, const Quantization &output);

/// `factor / sqrt(x)`, or the largest int32 if `x` is not positive.
int32_t divideByRoot(Multiplier factor, int32_t x);

/// exp(x) in Q0.31, for x <= 0 in Q5.26.
int32_t expOfNonPositive(int32_t x, int integerBits = 5);

/// What a softmax needs to know of an 8-bit value, by its distance below the
/// largest of its row: entry 255 is for that largest value itself.
struct SoftmaxTables {
  /// The distance times `factor`, negated, in Q5.26. Values that count for
  /// nothing have -17, which is below all that a log-softmax can store.
  WideTable logits;
  /// The exponential of that in Q0.31.
  WideTable exponentials;
};
SoftmaxTables tabulateSoftmax(double factor);

/// TFLite Micro's int8 logistic or tanh, which have one scale for the result.
Table8 tabulateMicroSigmoid(const Quantization &input, bool isTanh);

/// Entry `256 + i` is `65536 * (sigmoid(i / 24) - 0.5)`, as LiteRT's int16
/// logistic and tanh have it. `i` may be negative.
Table16 getSigmoidTable();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_FIXEDPOINTTABLES_H
