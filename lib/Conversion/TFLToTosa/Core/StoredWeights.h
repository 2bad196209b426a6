//===- StoredWeights.h - Constants that stay narrow -------------*- C++ -*-===//
//
// The builder folds a cast of a constant. These make the ops that it would
// fold.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_STOREDWEIGHTS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_STOREDWEIGHTS_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// `x` in f32, by a cast at run time.
Value widenLate(TosaBuilder &b, Value x);

/// The f32 constant `x`, as a cast of f16 or i8 if one of those holds it.
Value keepNarrow(TosaBuilder &b, Value x);

/// Integer weights, of which a byte holds several if they have 4 or 2 bits.
class StoredWeights {
public:
  /// `x` is a constant whose elements, less `offset`, fit in `bits` signed
  /// bits.
  StoredWeights(TosaBuilder &b, Value x, unsigned bits, int32_t offset);
  /// Any `x`, as it is.
  StoredWeights(TosaBuilder &b, Value x) : StoredWeights(b, x, 8, 0) {}

  /// The elements, less `offset`.
  Value unpack() const;
  /// The same, for the rows at these indices.
  Value unpackRows(Value indices) const;

  const int32_t offset;

private:
  Value unpack(Value packed) const;

  TosaBuilder &b;
  Shape shape;
  unsigned bits;
  Value bytes;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_STOREDWEIGHTS_H
