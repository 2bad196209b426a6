//===- Signatures.h - Storage types around the TOSA ops ---------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_SIGNATURES_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_SIGNATURES_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::tosa_opt {

/// Converts the types of functions, calls, returns and casts.
void populateSignatureConversion(const TypeConverter &converter,
                                 RewritePatternSet &patterns,
                                 ConversionTarget &target);

/// Records which arguments and results are unsigned, as a storage type cannot.
void noteUnsignedTypes(ModuleOp module);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_SIGNATURES_H
