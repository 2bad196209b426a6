//===- CPU.h - What a CPU offers --------------------------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_CPU_H
#define TOSA_OPT_CODEGEN_KERNELS_CPU_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

#include <string>

namespace mlir::tosa_opt::codegen {

struct CPU {
  llvm::Triple triple;
  std::string cpu;
  /// In LLVM's form, `+avx2,-sha`, on top of those that `cpu` implies.
  std::string features;

  int64_t vectorBits = 128;
  int64_t vectorRegisters = 16;
  bool hasFusedMultiplyAdd = false;
  /// Vectors of f16 to f32.
  bool widensHalves = false;
  /// Four products of u8 and i8 added to an i32 (VNNI).
  bool hasMixedByteDot = false;
  /// Four products of i8 added to an i32 (Arm's SDOT).
  bool hasSignedByteDot = false;
  /// A look-up in 128 bytes held in registers (VBMI).
  bool hasBytePermute = false;

  /// The elements of `bits` bits in one register.
  int64_t getLanes(int64_t bits = 32) const { return vectorBits / bits; }

  /// An empty `triple` is the host's. An empty `cpu` is the host's, or the
  /// baseline of a triple that is named.
  static llvm::Expected<CPU> get(StringRef triple, StringRef cpu);

  /// Fails, naming what is missing, unless this process can run the code.
  llvm::Error checkRunsOnHost() const;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_CPU_H
