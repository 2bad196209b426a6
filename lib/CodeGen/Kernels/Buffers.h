//===- Buffers.h - Where tensors meet buffers -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_BUFFERS_H
#define TOSA_OPT_CODEGEN_KERNELS_BUFFERS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::tosa_opt {

/// The row-major buffer type of a ranked tensor type.
MemRefType getBufferType(Type tensorType);

/// A row-major buffer that holds `tensor`, and that nothing may write.
Value readAsBuffer(OpBuilder &b, Location loc, Value tensor);

/// The tensor that `buffer` holds. No other tensor may stand for that buffer.
Value wrapAsTensor(OpBuilder &b, Location loc, Value buffer, bool writable);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_KERNELS_BUFFERS_H
