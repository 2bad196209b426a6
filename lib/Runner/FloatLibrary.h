//===- FloatLibrary.h - Functions that C libraries may lack -----*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_FLOATLIBRARY_H
#define TOSA_OPT_RUNNER_FLOATLIBRARY_H

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::tosa_opt {

/// LLVM calls functions on floats that only the newest libraries have. Defines
/// or avoids those that `module`, which has its triple, would need.
void supplyFloatFunctions(llvm::Module &module);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_FLOATLIBRARY_H
