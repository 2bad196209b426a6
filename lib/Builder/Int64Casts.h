//===- Int64Casts.h - The casts of i64 that TOSA lacks ----------*- C++ -*-===//

#ifndef TOSA_OPT_BUILDER_INT64CASTS_H
#define TOSA_OPT_BUILDER_INT64CASTS_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// TosaBuilder::cast from or to i64. TOSA casts that only from and to i32.
Value castInt64(TosaBuilder &b, Value x, Type element);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_BUILDER_INT64CASTS_H
