//===- OpDef.h - Definitions of TensorFlow operators ------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_TRANSFORMS_OPDEF_H
#define TOSA_OPT_TFLITECONVERTER_TRANSFORMS_OPDEF_H

#include "mlir/IR/Attributes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir::tosa_opt::converter {

/// What the converter needs of TensorFlow's message of this name.
struct OpDef {
  /// An input or an output, and the attributes that follow from its tensors.
  struct Argument {
    std::string typeAttr;
    /// With one of these, it is a list of tensors.
    std::string numberAttr;
    std::string typeListAttr;

    bool isList() const { return !numberAttr.empty() || !typeListAttr.empty(); }
  };
  struct Attr {
    std::string name;
    bool isRequired = true;
    Attribute defaultValue;
  };

  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
  std::vector<Attr> attrs;
};

using OpDefs = llvm::StringMap<OpDef>;

/// Adds the definitions in `text`, in the text format of Protocol Buffers. A
/// name keeps its first definition. An error starts with a line and a column.
llvm::Error parseOpDefs(StringRef text, MLIRContext *context, OpDefs &defs);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_TRANSFORMS_OPDEF_H
