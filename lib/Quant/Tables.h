//===- Tables.h - Functions of quantized values, tabulated ------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_TABLES_H
#define TOSA_OPT_QUANT_TABLES_H

#include "Quant/Multiplier.h"
#include "Quant/Quantization.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>

namespace mlir::tosa_opt {

/// Entry `i` is the result for the int8 `i - 128`.
using Table8 = std::array<int8_t, 256>;
/// The same for 32-bit results.
using WideTable = std::array<int32_t, 256>;
/// Entry `i` is the result for `128 * i - 32768`. An int16 falls between two
/// entries, so the last is one past the largest int16.
using Table16 = std::array<int16_t, 513>;

using RealFunction = llvm::function_ref<float(float)>;

/// Tabulates a function from steps of `input` to steps of `output`, where a
/// step is a stored integer less the zero point.
Table8 tabulateSteps(const Quantization &input, const Quantization &output,
                     llvm::function_ref<double(int32_t)> function);

Table8 tabulate8(const Quantization &input, const Quantization &output,
                 RealFunction function);

/// Each entry is moved by half of the error that interpolation would make in
/// the middle of its interval.
Table16 tabulate16(const Quantization &input, const Quantization &output,
                   RealFunction function);

// Functions that LiteRT computes in fixed point.
Table8 tabulateHardSwish(const Quantization &input, const Quantization &output);
Table8 tabulateRsqrt(const Quantization &input, const Quantization &output);

/// exp(x) in Q0.31, for x <= 0 in Q5.26.
int32_t expOfNonPositive(int32_t x);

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

/// Entry `256 + i` is `65536 * (sigmoid(i / 24) - 0.5)`, as LiteRT's int16
/// logistic and tanh have it. The entries before those are zero.
Table16 getSigmoidTable();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_TABLES_H
