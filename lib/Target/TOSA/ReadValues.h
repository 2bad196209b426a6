//===- ReadValues.h - Types, data and attributes in a .tosa file *- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TOSA_READVALUES_H
#define TOSA_OPT_TARGET_TOSA_READVALUES_H

#include "Target/TOSA/Fields.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OperationSupport.h"

namespace mlir::tosa_opt::tosa_file {

/// Each function that fails has reported an error at `loc`.
class ValueReader {
public:
  explicit ValueReader(InputFile &file) : file(file) {}

  FailureOr<Type> readTensorType(Location loc, Fields tensor);
  FailureOr<Type> readShapeType(Location loc, Fields shape);
  /// The data of a tensor or a shape of this type. Null if it has none.
  FailureOr<ElementsAttr> readData(Location loc, Fields entry, Type type);
  /// Adds the first fields of `table` to an op that has its operands.
  LogicalResult readAttributes(OperationState &op, Fields table,
                               ArrayRef<StringRef> names);

private:
  FailureOr<ElementsAttr> unpack(Location loc, ShapedType type,
                                 StringRef bytes);
  FailureOr<Attribute> readAttribute(OperationState &op, Fields table,
                                     unsigned number, StringRef name);

  InputFile &file;
  /// By the place of their bytes, and their type.
  DenseMap<std::pair<const char *, Type>, ElementsAttr> constants;
};

} // namespace mlir::tosa_opt::tosa_file

#endif // TOSA_OPT_TARGET_TOSA_READVALUES_H
