//===- ModelAttributes.h - What a module keeps of its file ------*- C++ -*-===//
//
// The parts of a .tflite file that are not computation, under the names that
// TensorFlow gives them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_TARGET_TFLITE_MODELATTRIBUTES_H
#define TOSA_OPT_TARGET_TFLITE_MODELATTRIBUTES_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::tosa_opt::tflite::attrs {

// On the module.
inline constexpr llvm::StringLiteral kSchemaVersion = "tfl.schema_version";
inline constexpr llvm::StringLiteral kDescription = "tfl.description";
/// A dictionary of strings of bytes.
inline constexpr llvm::StringLiteral kMetadata = "tfl.metadata";
/// The bytes of the zip archive that follows a model, with its labels and such.
inline constexpr llvm::StringLiteral kAppendedArchive = "tfl.appended_archive";

// On a function.
/// An array of the keys of the function's signatures.
inline constexpr llvm::StringLiteral kExportedNames =
    "tf_saved_model.exported_names";

/// On an argument or a result: an array of its one name in the signature.
inline constexpr llvm::StringLiteral kIndexPath = "tf_saved_model.index_path";

/// On an argument or a result of a function with several signatures: by their
/// keys, its names in those that do not call it as the first does.
inline constexpr llvm::StringLiteral kOtherNames = "tfl.signature_names";

/// On an LSTM op: the types of its intermediate tensors, in the file's order.
inline constexpr llvm::StringLiteral kIntermediates[] = {
    "input_to_input_intermediate", "input_to_forget_intermediate",
    "input_to_cell_intermediate", "input_to_output_intermediate",
    "effective_hidden_scale_intermediate"};

/// The last string in an array of them, or "".
inline StringRef getLastString(Attribute attr) {
  auto array = dyn_cast_if_present<ArrayAttr>(attr);
  auto last = array && !array.empty()
                  ? dyn_cast<StringAttr>(array.getValue().back())
                  : StringAttr();
  return last ? last.getValue() : StringRef();
}

} // namespace mlir::tosa_opt::tflite::attrs

#endif // TOSA_OPT_TARGET_TFLITE_MODELATTRIBUTES_H
