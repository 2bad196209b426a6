//===- Signatures.h - Storage types around the TOSA ops ---------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_SIGNATURES_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_SIGNATURES_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::tosa_opt {

/// Gives tensors their storage types. Where an op of another dialect needs the
/// original type, it converts back.
class StorageTypeConverter : public TypeConverter {
public:
  explicit StorageTypeConverter(LoweringState &state);
};

/// Converts the types of functions, calls, returns and casts.
void populateSignatureConversion(const TypeConverter &converter,
                                 RewritePatternSet &patterns,
                                 ConversionTarget &target);

/// Records which arguments and results are unsigned, as a storage type cannot.
void noteUnsignedTypes(ModuleOp module);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_SIGNATURES_H
