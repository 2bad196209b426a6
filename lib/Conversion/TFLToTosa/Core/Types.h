//===- Types.h - The model's types and TOSA's -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_TYPES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_TYPES_H

#include "tosa-opt/Conversion/TFLToTosa.h"
#include "tosa-opt/Quant/Quantization.h"

#include "mlir/IR/BuiltinTypes.h"

#include <string>

namespace mlir::tosa_opt {

/// The element type that holds `element` in TOSA. A complex number takes two.
/// The version matters only for integers of 64 bits.
Type getStorageElement(Type element, TosaVersion version = TosaVersion::V1_0);

/// Why `type` has no counterpart in TOSA, or "" if it has one.
std::string explainUnsupportedType(Type type);

/// Whether `element` is an unsigned integer, or is quantized and stored as one.
bool isUnsignedElement(Type element);

/// The quantization of each channel of `element`, or its only one, as it holds
/// for signed storage: that of uint8 is moved down by 128. A plain integer has
/// a scale of 1.
SmallVector<Quantization, 1> getSignedQuantizations(Type element);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_TYPES_H
