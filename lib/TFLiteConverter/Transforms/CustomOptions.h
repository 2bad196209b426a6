//===- CustomOptions.h - Attributes as custom options -----------*- C++ -*-===//
//-*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_TRANSFORMS_CUSTOMOPTIONS_H
#define TOSA_OPT_TFLITECONVERTER_TRANSFORMS_CUSTOMOPTIONS_H

#include "mlir/IR/Attributes.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::tosa_opt::converter {

/// A FlexBuffer map of the attributes.
llvm::Expected<std::string>
encodeCustomOptions(ArrayRef<NamedAttribute> attributes);

/// A FlexBuffer vector of the operator's name and its NodeDef.
llvm::Expected<std::string>
encodeFlexOptions(StringRef name, unsigned numInputs,
                  ArrayRef<NamedAttribute> attributes);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_TRANSFORMS_CUSTOMOPTIONS_H
