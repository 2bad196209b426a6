//===- Signature.h - What a function takes and gives ------------*- C++ -*-===//
//
// The user sees the types of the original model, and the compiled function has
// TOSA's (see Support/Boundary.h). A port converts between the two.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_RUNNER_SIGNATURE_H
#define TOSA_OPT_RUNNER_SIGNATURE_H

#include "Runner/Array.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt {

/// An argument or a result.
struct Port {
  /// For messages: `input 0 ('image')`.
  std::string label;
  /// Its name in the signature, and its tensor's, where it has them.
  SmallVector<StringRef, 2> names;
  /// The type in the compiled function.
  TensorType type;
  /// The element type in the user's arrays.
  Type userElementType;

  /// An argument of `function`, with its label and names alone.
  static Port nameInput(func::FuncOp function, unsigned index);

  /// The type of the user's arrays.
  TensorType getUserType() const;
  /// Checks the user's `array`, and converts it for the function.
  llvm::Expected<Array> convertInput(const Array &array) const;
  /// Converts the function's `array` for the user.
  llvm::Expected<Array> convertOutput(const Array &array) const;
};

struct Signature {
  SmallVector<Port> inputs;
  SmallVector<Port> outputs;

  /// Fails unless all arguments and results are tensors of numbers.
  static llvm::Expected<Signature> get(func::FuncOp function);
};

/// The function `name`; or without a name `main`, or else the first public one.
llvm::Expected<func::FuncOp> findEntry(ModuleOp module, StringRef name);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_SIGNATURE_H
