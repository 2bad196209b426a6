//===- Driver.h - What the two compilers share ------------------*- C++ -*-===//

#ifndef CONSUMER_DRIVER_H
#define CONSUMER_DRIVER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

/// Reads the model that the command line names, runs the passes that
/// `addPasses` adds, and prints the result. Gives the exit status.
int runCompiler(int argc, char **argv,
                llvm::function_ref<void(mlir::OpPassManager &)> addPasses);

#endif // CONSUMER_DRIVER_H
