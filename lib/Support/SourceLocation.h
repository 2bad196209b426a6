//===- SourceLocation.h - Locations inside a model --------------*- C++ -*-===//
//
// An operator of a binary model has no line and column. Its location is
//   fused<"CONV_2D, operator 3 of subgraph 0">["result name", ...]
// and every op made from it inherits that.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_SUPPORT_SOURCELOCATION_H
#define TOSA_OPT_SUPPORT_SOURCELOCATION_H

#include "mlir/IR/Location.h"

#include <string>

namespace mlir::tosa_opt {

/// The location of the operator described by `place`.
Location getOperatorLocation(MLIRContext *context, const Twine &place,
                             ArrayRef<StringRef> resultNames);

/// The `place` of the operator that `loc` leads back to, or "".
StringRef getOperatorPlace(Location loc);

/// The name that `loc` gives to result `index`, or "".
StringRef getTensorName(Location loc, unsigned index = 0);

/// `loc`, for an op whose result is like the one named there, but is not the
/// same tensor. Its name ends in `suffix`.
Location getDerivedLocation(Location loc, StringRef suffix);

/// The place and first tensor name in `loc` as printable text, or "".
std::string describeSource(Location loc);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_SOURCELOCATION_H
