//===- Names.h - Attributes and symbols of generated code -------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_NAMES_H
#define TOSA_OPT_CODEGEN_KERNELS_NAMES_H

#include "llvm/ADT/StringRef.h"

namespace mlir::tosa_opt {

/// The module's array of the messages that a status other than 0 stands for.
inline constexpr llvm::StringLiteral kFailuresAttr = "tosa_opt.failures";

/// The module's array of a dictionary for each kernel call that is profiled.
inline constexpr llvm::StringLiteral kLayersAttr = "tosa_opt.layers";
/// The module's total of arena bytes.
inline constexpr llvm::StringLiteral kArenaBytesAttr = "tosa_opt.arena_bytes";
/// Marks the global that is a function's arena.
inline constexpr llvm::StringLiteral kArenaAttr = "tosa_opt.arena";
/// What `--tosa-cpu-use-caller-memory` adds to the module: the size and the
/// alignment of the state, and the function that resets it.
inline constexpr llvm::StringLiteral kStateBytesAttr = "tosa_opt.state_bytes";
inline constexpr llvm::StringLiteral kStateAlignmentAttr =
    "tosa_opt.state_alignment";
inline constexpr llvm::StringLiteral kInitSymbol = "tosa_opt_init";

/// On a function: for each result, the argument whose buffer it may have, or
/// -1.
inline constexpr llvm::StringLiteral kInPlaceAttr = "tosa_opt.in_place";

/// Marks a function that a KernelTable made.
inline constexpr llvm::StringLiteral kKernelAttr = "tosa_opt.kernel";
/// On a kernel's call: that it is worth several threads, and the products that
/// it stands for.
inline constexpr llvm::StringLiteral kParallelAttr = "tosa_opt.parallel";
inline constexpr llvm::StringLiteral kFloatProductsAttr =
    "tosa_opt.float_products";
inline constexpr llvm::StringLiteral kIntegerProductsAttr =
    "tosa_opt.integer_products";

/// What `--tosa-cpu-call-runtime` leaves for the host program to define.
inline constexpr llvm::StringLiteral kRuntimeSymbol = "tosa_opt_runtime";
inline constexpr llvm::StringLiteral kParallelForSymbol =
    "tosa_opt_parallel_for";
inline constexpr llvm::StringLiteral kMarkSymbol = "tosa_opt_mark";

/// The alignment of each buffer that the generated code owns: a cache line.
inline constexpr int64_t kBufferAlignment = 64;

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_KERNELS_NAMES_H
