//===- CPU.h - What a CPU offers --------------------------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_CPU_H
#define TOSA_OPT_CODEGEN_KERNELS_CPU_H

#include "CodeGen/Kernels/Names.h"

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
  /// As GCC names it. Empty where there is no choice.
  std::string abi;

  /// A CPU without vectors has 32, and its general registers stand for them.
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
  /// Two products of i16 added to a general register (Arm's SMLAD).
  bool hasScalarDot = false;
  /// Helium: all products of two vectors added to a general register (VMLADAV).
  bool hasHelium = false;
  /// Vectors of `(2 * x * y) >> 32` for i32 (32-bit Arm's VQDMULH).
  bool hasDoublingProduct = false;

  /// The elements of `bits` bits in one register.
  int64_t getLanes(int64_t bits = 32) const {
    return std::max<int64_t>(vectorBits / bits, 1);
  }
  /// A 32-bit CPU is taken to have little memory, and slow products of i64.
  bool isSmall() const { return triple.isArch32Bit(); }
  /// The alignment of the weights, the arena and the arrays on the stack.
  int64_t getAlignment() const { return isSmall() ? 8 : kBufferAlignment; }

  /// An empty `triple` is the host's. An empty `cpu` is the host's, or the
  /// baseline of a triple that is named. An empty `abi` is the usual one.
  static llvm::Expected<CPU> get(StringRef triple, StringRef cpu,
                                 StringRef features = "", StringRef abi = "");

  /// Fails, naming what is missing, unless this process can run the code.
  llvm::Error checkRunsOnHost() const;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_CPU_H
