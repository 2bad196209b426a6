//===- NativeModule.h - A program as LLVM IR --------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_NATIVEMODULE_H
#define TOSA_OPT_RUNNER_NATIVEMODULE_H

#include "Runner/Program.h"
#include "Support/Constants.h"

#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace mlir::tosa_opt {

/// How LLVM generates code for `target`.
llvm::orc::JITTargetMachineBuilder describeMachine(const codegen::CPU &target);

/// A weight, a variable or the arena. LLVM IR only declares it, so that its
/// bytes never pass through the optimizer.
struct GlobalData {
  std::string name;
  uint64_t size = 0;
  bool isConstant = false;
  /// The first contents. Without them, the global starts as zeros.
  std::optional<ConstantBytes> value;

  /// The first contents, if memory holds them just as the code expects them.
  std::optional<ArrayRef<char>> getView() const;
  /// Writes the first contents into `size` bytes of zeros.
  void initialize(MutableArrayRef<char> memory) const;
};

struct NativeModule {
  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> module;
  std::vector<GlobalData> globals;

  /// Translates `program`, and optimizes it for `machine`.
  static llvm::Expected<NativeModule> create(const Program &program,
                                             llvm::TargetMachine &machine);
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_NATIVEMODULE_H
