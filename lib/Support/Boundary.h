//===- Boundary.h - What a converted function remembers ---------*- C++ -*-===//
//
// TOSA's types are signless and unquantized, and have no i64 or complex. The
// conversion keeps what it drops from a function's signature as builtin
// attributes on the arguments and results, under these names.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_SUPPORT_BOUNDARY_H
#define TOSA_OPT_SUPPORT_BOUNDARY_H

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::tosa_opt::boundary {

/// A StringAttr: the tensor's name in the model.
inline constexpr llvm::StringLiteral kName = "tosa_opt.name";

/// A TypeAttr, present when the model's element type is not the converted one:
/// an unsigned integer (same bytes), i64 (now i32) or complex (now a last
/// dimension of 2).
inline constexpr llvm::StringLiteral kElementType = "tosa_opt.element_type";

/// A DenseF32ArrayAttr and a DenseI64ArrayAttr: one entry, or one per channel.
inline constexpr llvm::StringLiteral kScales = "tosa_opt.scales";
inline constexpr llvm::StringLiteral kZeroPoints = "tosa_opt.zero_points";

/// An i32 IntegerAttr: the axis of per-channel scales.
inline constexpr llvm::StringLiteral kQuantizedDimension =
    "tosa_opt.quantized_dimension";

/// An ElementsAttr, on an argument that stands for a variable: what to pass in
/// the first call.
inline constexpr llvm::StringLiteral kInitialValue = "tosa_opt.initial_value";

/// On a function: a dictionary whose `inputs` and `outputs` are names joined by
/// commas.
inline constexpr llvm::StringLiteral kEntryFunction = "tf.entry_function";

/// A UnitAttr on a TOSA op: its i32 result stands for an int64, and is wrong if
/// it does not fit. The lowering's `runtime-checks` tests that.
inline constexpr llvm::StringLiteral kInt64 = "tosa_opt.int64";

/// The name of an argument or a result in the model, or "".
StringRef getInputName(FunctionOpInterface function, unsigned index);
StringRef getOutputName(FunctionOpInterface function, unsigned index);

/// Notes what `function` will lose when its type becomes `converted`, which has
/// as many arguments and results. Keeps the notes that it has already.
void recordSignature(FunctionOpInterface function, FunctionType converted);

/// Reports a function under `root` that lacks its return. MLIR's verifier lets
/// any op that it does not know, as it does not know TF's, stand for one.
LogicalResult verifyReturns(Operation *root);

} // namespace mlir::tosa_opt::boundary

#endif // TOSA_OPT_SUPPORT_BOUNDARY_H
