set(TOSA_OPT_CORE_HEADERS
  <llvm/ADT/TypeSwitch.h>
  <llvm/Support/FormatVariadic.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Quant/IR/QuantTypes.h>
  <mlir/Dialect/Tosa/IR/TosaOps.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/DialectResourceBlobManager.h>
  <mlir/IR/Matchers.h>
  <mlir/Pass/Pass.h>
  <mlir/Pass/PassManager.h>
  <mlir/Transforms/DialectConversion.h>)
tosa_opt_add_pch(Core HEADERS ${TOSA_OPT_CORE_HEADERS})
tosa_opt_add_pch(Linalg HEADERS ${TOSA_OPT_CORE_HEADERS}
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/Linalg/Transforms/Transforms.h>
  <mlir/Dialect/Math/IR/Math.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>)

# First, since it adds the precompiled header with the tfl ops.
add_subdirectory(Dialect)

add_subdirectory(Accuracy)
add_subdirectory(Builder)
add_subdirectory(CodeGen)
add_subdirectory(Conversion/TFLToTosa)
add_subdirectory(Conversion/TFToTFL)
add_subdirectory(Conversion/TFToTosa)
add_subdirectory(Conversion/TosaToLinalg)
add_subdirectory(Devices)
add_subdirectory(Driver)
add_subdirectory(Pipelines)
add_subdirectory(Quant)
add_subdirectory(Registration)
add_subdirectory(Runner)
add_subdirectory(Support)
add_subdirectory(Target/TFLite)
add_subdirectory(Target/TOSA)
add_subdirectory(TFLiteConverter)
add_subdirectory(Transforms)
