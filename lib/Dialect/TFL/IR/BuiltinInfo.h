//===- BuiltinInfo.h - What an op's definition says -------------*- C++ -*-===//
//
// Each op's TableGen definition fills in a BuiltinInfo. Import, export and
// the quantizer work from these, and keep no list of operators themselves.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_BUILTININFO_H
#define TOSA_OPT_DIALECT_TFL_IR_BUILTININFO_H

#include "mlir/IR/Operation.h"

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

/// What LiteRT's kernel takes. See `Kernel` in TFLBase.td.
struct KernelInfo {
  /// Empty if there is no kernel.
  llvm::StringLiteral types;
  unsigned dataOperand;
  /// 0 for any.
  int maxRank;
  /// -1 if the op is not elementwise.
  int broadcastRank;
  /// The version of the operator that an op's options and weights need.
  int (*getFeatureVersion)(Operation *);
  llvm::StringLiteral laterTypes;
  int laterVersion;
  llvm::StringLiteral microTypes;
};

/// How the ranges of an op's float operands and results are related, in
/// LiteRT's 8-bit kernel for it.
enum class RangeRule {
  /// There is no such kernel.
  None,
  /// Each has a range of its own.
  Free,
  /// The same, but a result lies within the range of the operand.
  Narrows,
  /// The same, and the operand matters only within the range of the result.
  Clamps,
  /// All share one range, and each result is one of the operands' elements.
  Picks,
  /// All share one range, and a result is a weighted mean of elements.
  Blends,
};

struct QuantizationInfo {
  RangeRule rule;
  bool movesData;
  /// 0 unless the kernel prescribes the result's scale and zero point.
  float fixedScale;
  int fixedZeroPoint;
  /// -1 unless the op is a layer with a filter and a bias.
  int channelAxis;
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
  KernelInfo kernel = {"", 0, 0, -1, nullptr, "", 1, ""};
  QuantizationInfo quantization = {RangeRule::None, false, 0, 0, -1};
};

/// Null unless `op` is a builtin operator.
const BuiltinInfo *findBuiltinInfo(Operation *op);

/// Whether each element of the results of `op` is a copy of an element of its
/// operands, or is padding.
bool onlyMovesData(Operation *op);

/// Whether `op` gives the elements of its first operand, in the same order.
bool onlyChangesShape(Operation *op);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_BUILTININFO_H
