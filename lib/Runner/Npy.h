//===- Npy.h - NumPy's file format ------------------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_NPY_H
#define TOSA_OPT_RUNNER_NPY_H

#include "Runner/Array.h"

namespace mlir::tosa_opt {

/// Reads a file of version 1, 2 or 3, in either byte order and either of the C
/// and Fortran layouts.
llvm::Expected<Array> readNpy(StringRef path, MLIRContext *context);
/// The same, for the contents of such a file.
llvm::Expected<Array> parseNpy(StringRef file, MLIRContext *context);

/// The array for each input in the contents of an .npz file. An input goes by
/// any of its names, or by `arr_0`, `arr_1` and so on.
llvm::Expected<std::vector<Array>>
parseNpz(StringRef bytes, ArrayRef<SmallVector<StringRef>> inputNames,
         MLIRContext *context);
llvm::Error writeNpz(ArrayRef<Array> arrays, ArrayRef<std::string> names,
                     StringRef path);

/// Writes `output0.npy`, `output1.npy` and so on in `directory`. No file takes
/// its name until all have been written.
llvm::Error writeOutputs(ArrayRef<Array> arrays, StringRef directory);

/// The type that stands for `elementType` in a file: itself if NumPy has it,
/// and otherwise the next wider one.
Type getNpyElementType(Type elementType);

/// NumPy's name for a type that it has: `uint8`, `float32`.
std::string getNumPyName(Type elementType);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_NPY_H
