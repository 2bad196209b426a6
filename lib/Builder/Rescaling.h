//===- Rescaling.h - One RESCALE, as numbers --------------------*- C++ -*-===//

#ifndef TOSA_OPT_BUILDER_RESCALING_H
#define TOSA_OPT_BUILDER_RESCALING_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// The parameters of a tosa.rescale with one multiplier of 32 bits. With these,
/// a cheap spelling can be tried on every input before it is built.
struct Rescaling {
  /// Fails if `op` is null, has several multipliers, or has no constants.
  static std::optional<Rescaling> get(tosa::RescaleOp op);
  /// The rescale by `factor`, whose shift may be one that TOSA does not allow.
  static Rescaling get(Multiplier factor, Type element, bool roundsTwice,
                       int64_t inputZeroPoint = 0, int64_t outputZeroPoint = 0);

  double getFactor() const { return std::ldexp(multiplier, -shift); }
  bool isSigned() const { return !inputUnsigned && !outputUnsigned; }
  /// Whether it only moves the zero point, and saturates.
  bool isUnit() const { return getFactor() == 1 && isSigned(); }

  /// The result for a stored integer, unless TOSA leaves that undefined.
  std::optional<int64_t> apply(int64_t x) const;
  Value build(TosaBuilder &b, Value x) const;

  int64_t multiplier, shift;
  /// The result's.
  Type element;
  bool roundsTwice = false;
  int64_t inputZeroPoint = 0, outputZeroPoint = 0;
  /// The bits of an unsigned input, or else 0.
  unsigned inputUnsigned = 0;
  bool outputUnsigned = false;
};

/// `x - inputZeroPoint + outputZeroPoint`, saturated to `element`. An NPU's
/// compiler merges this RESCALE into the op beside it, where a CAST would be a
/// pass of its own over the tensor.
Value rescaleByOne(TosaBuilder &b, Value x, Type element,
                   int32_t inputZeroPoint = 0, int32_t outputZeroPoint = 0);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_BUILDER_RESCALING_H
