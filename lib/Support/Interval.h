//===- Interval.h - The range of an integer ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_INTERVAL_H
#define TOSA_OPT_SUPPORT_INTERVAL_H

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt {

/// Bounds on a number. They are doubles, so that none overflows, and are exact
/// up to 2^53.
struct Interval {
  double low, high;

  static Interval getSigned(unsigned width) {
    return {-std::ldexp(1, width - 1), std::ldexp(1, width - 1) - 1};
  }
  static Interval getUnsigned(unsigned width) {
    return {0, std::ldexp(1, width) - 1};
  }
  static Interval within(double magnitude) { return {-magnitude, magnitude}; }
  static Interval exactly(double value) { return {value, value}; }
  /// `values` is not empty.
  template <typename Range>
  static Interval enclosing(const Range &values) {
    return {static_cast<double>(*llvm::min_element(values)),
            static_cast<double>(*llvm::max_element(values))};
  }

  double getMagnitude() const { return std::max(-low, high); }
  bool contains(Interval other) const {
    return low <= other.low && other.high <= high;
  }
  Interval join(Interval other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  /// The bounds on the larger, or the smaller, of two numbers.
  Interval maximum(Interval other) const {
    return {std::max(low, other.low), std::max(high, other.high)};
  }
  Interval minimum(Interval other) const {
    return {std::min(low, other.low), std::min(high, other.high)};
  }
  Interval abs() const { return {0, getMagnitude()}; }

  Interval operator+(Interval other) const {
    return {low + other.low, high + other.high};
  }
  Interval operator-(Interval other) const {
    return {low - other.high, high - other.low};
  }
  Interval operator*(Interval other) const {
    return enclosing(
        std::initializer_list<double>{low * other.low, low * other.high,
                                      high * other.low, high * other.high});
  }
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_INTERVAL_H
