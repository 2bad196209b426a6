//===- StorageTypes.h - The types that Linalg computes on -------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_STORAGETYPES_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_STORAGETYPES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Types.h"

namespace mlir::tosa_opt {

/// The numbers that a tensor holds: its element type, or for a quantized one,
/// the signless or unsigned integer that stores it.
Type getNumberType(Type tensorType);

/// Whether the tensor's numbers are unsigned integers, as i1 is taken to be.
bool isUnsigned(Type tensorType);

/// The element type of the lowered tensor. An integer is signless, and unless
/// it is i1 it fills a power-of-two number of bytes: LLVM packs vectors of i4
/// or i48 but not arrays of them, so one cannot be loaded from the other.
Type getStorageType(Type tensorType);

/// The same values in the storage type, inline if they are few; or null if they
/// cannot be read.
ElementsAttr convertToStorage(ElementsAttr attr);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_STORAGETYPES_H
