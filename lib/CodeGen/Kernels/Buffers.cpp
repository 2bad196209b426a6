//===- Buffers.cpp - Where tensors meet buffers ---------------------------===//

#include "CodeGen/Kernels/Buffers.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::tosa_opt {

MemRefType getBufferType(Type tensorType) {
  auto type = cast<RankedTensorType>(tensorType);
  return MemRefType::get(type.getShape(), type.getElementType());
}

Value readAsBuffer(OpBuilder &b, Location loc, Value tensor) {
  return bufferization::ToBufferOp::create(
      b, loc, getBufferType(tensor.getType()), tensor, /*read_only=*/true);
}

Value wrapAsTensor(OpBuilder &b, Location loc, Value buffer, bool writable) {
  return bufferization::ToTensorOp::create(
      b, loc, memref::getTensorTypeFromMemRefType(buffer.getType()), buffer,
      /*restrict=*/true, writable);
}

} // namespace mlir::tosa_opt
