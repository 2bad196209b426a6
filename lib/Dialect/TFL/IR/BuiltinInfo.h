//===- BuiltinInfo.h - How a file stores an op ------------------*- C++ -*-===//
//
// Each op's TableGen definition fills in a BuiltinInfo. Code that reads or
// writes .tflite files works from these, and knows no options table itself.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_BUILTININFO_H
#define TOSA_OPT_DIALECT_TFL_IR_BUILTININFO_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::tosa_opt::tfl {

/// How a field of an options table is stored, and which attribute it becomes.
enum class OptionEncoding {
  Unused,
  Bool,
  /// A bool that becomes a unit attribute.
  Flag,
  Int32,
  Int64,
  Float,
  String,
  Bytes,
  BoolList,
  Int32List,
  Int64List,
  FloatList,
  // Enums of one byte.
  Activation,
  LSTMKernelType,
  MirrorPadMode,
  Padding,
  WeightsFormat,
  /// A TensorType, where FLOAT32 stands for no attribute.
  TensorType,
  /// A TensorType that repeats the element type of the first result.
  ResultType,
  // Enums of four bytes.
  Comparison,
  ReduceFunction,
  // The index of a subgraph, which becomes a function's name or a region.
  Function,
  Region,
};

struct OptionField {
  /// The attribute's name; empty if the field has none.
  llvm::StringLiteral name;
  OptionEncoding encoding;
  /// The value of a scalar field that the table leaves out.
  int absent;
};

struct BuiltinInfo {
  /// The operator's name in the file's BuiltinOperator enum.
  llvm::StringLiteral name;
  /// The options table's number in its union; 0 if there is none.
  unsigned optionsType;
  /// Whether the table is in `builtin_options_2`.
  bool inSecondUnion;
  /// How many operands the op declares. A variadic list counts once.
  unsigned numOperands;
  /// The table's fields, by slot.
  llvm::ArrayRef<OptionField> fields;
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_BUILTININFO_H
