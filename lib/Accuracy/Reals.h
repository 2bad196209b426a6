//===- Reals.h - The numbers that a tensor stands for -----------*- C++ -*-===//

#ifndef TOSA_OPT_ACCURACY_REALS_H
#define TOSA_OPT_ACCURACY_REALS_H

#include "Runner/Array.h"

namespace mlir::tosa_opt::accuracy {

using Arrays = std::vector<Array>;

/// Whether the functions here take tensors of `type`.
bool holdsReals(Type type);

/// The elements of an array of f32.
ArrayRef<float> getFloats(const Array &array);
MutableArrayRef<float> getFloats(Array &array);

/// The values of `array`, which holds a tensor of `type`.
std::vector<double> toReals(const Array &array, Type type);

/// The tensor of type `to` that is nearest to `array`, a tensor of type `from`.
llvm::Expected<Array> convertReals(const Array &array, Type from, Type to);

/// Whether a quantized model has `actual` in place of a mask: a value so large
/// that only its sign can have mattered.
bool isSaturated(double expected, double actual);

/// How far some values are from those that were expected.
struct Difference {
  /// With `skipsSaturated`, an element that `isSaturated` is only counted.
  void add(ArrayRef<double> expected, ArrayRef<double> actual,
           bool skipsSaturated = false);

  /// The L2 norm of the difference over that of the expected values, or of
  /// those in `base`. It is at most 1e9, which also stands for infinity.
  double getRelative(const Difference &base) const;
  double getRelative() const { return getRelative(*this); }
  double getCosine() const;

  /// Sums of squares, and of products.
  double error = 0, expected = 0, actual = 0, product = 0;
  double largest = 0;
  int64_t elements = 0, differing = 0, saturated = 0;
};

} // namespace mlir::tosa_opt::accuracy

#endif // TOSA_OPT_ACCURACY_REALS_H
