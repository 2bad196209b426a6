//===- ObjectInterface.h - What C sees of an object file --------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_OBJECTINTERFACE_H
#define TOSA_OPT_RUNNER_OBJECTINTERFACE_H

#include "Runner/Program.h"
#include "Runner/Signature.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace mlir::tosa_opt {

/// One signature of the model.
struct ObjectEntry {
  /// Its name in the model.
  std::string key;
  /// What the names of its functions start with. The default signature of
  /// several has two.
  SmallVector<std::string, 2> prefixes;
  Signature signature;
  /// For each argument and result, what the conversion noted of it.
  SmallVector<DictionaryAttr> inputNotes, outputNotes;
  Program program;
};

/// The functions and the memory of an object file. A context is the state, and
/// then the scratch.
struct ObjectInterface {
  /// The statuses of a wrong call. Those of the model's checks are positive.
  enum Misuse { Misaligned = -1, Busy = -2 };

  /// What the names that all signatures share start with.
  std::string name;
  /// The default comes first. All have one module, target and list of failures.
  std::vector<ObjectEntry> entries;
  int64_t stateBytes = 0;
  int64_t stateAlignment = 1;

  const Program &getProgram() const { return entries.front().program; }
  /// The scratch may start anywhere, and the arena is at its first aligned
  /// address.
  int64_t getScratchBytes() const {
    const Program &program = getProgram();
    return program.arenaBytes == 0
               ? 0
               : program.arenaBytes + program.target.getAlignment() - 1;
  }
  /// C has no empty arrays.
  int64_t getContextBytes() const {
    return std::max<int64_t>(stateBytes + getScratchBytes(), 1);
  }
};

void printHeader(raw_ostream &os, const ObjectInterface &interface);

/// Defines the header's functions in `module`, and hides those that they call.
void defineFunctions(llvm::Module &module, const llvm::TargetMachine &machine,
                     const ObjectInterface &interface);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_OBJECTINTERFACE_H
