//===- RetypingScope.h - Let values change their types ----------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TF_TRANSFORMS_RETYPINGSCOPE_H
#define TOSA_OPT_DIALECT_TF_TRANSFORMS_RETYPINGSCOPE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tf {

/// While it lives, the values of a function may change their types: ops that
/// insist on a type, such as the return, get it through a cast.
class RetypingScope {
public:
  explicit RetypingScope(func::FuncOp function);
  RetypingScope(const RetypingScope &) = delete;
  ~RetypingScope();

private:
  func::FuncOp function;
};

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_DIALECT_TF_TRANSFORMS_RETYPINGSCOPE_H
