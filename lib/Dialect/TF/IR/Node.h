//===- Node.h - TensorFlow ops and types, by name ---------------*- C++ -*-===//
//
// The ops of TensorFlow's dialects have no C++ classes: there are over a
// thousand, and all that is ever done with one is to translate it. These
// functions tell them apart and take their opaque types apart.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TF_IR_NODE_H
#define TOSA_OPT_DIALECT_TF_IR_NODE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::tosa_opt::tf {

/// The `Conv2D` of a `tf.Conv2D`, or "" for null or an op of another dialect.
StringRef getOperatorName(Operation *op);

/// Whether `op` is one of these operators of the `tf` dialect.
bool isOperator(Operation *op, ArrayRef<StringRef> names);

/// Whether `op` is one of the TensorList operators.
bool isListOp(Operation *op);

/// Creates `tf.<name>`.
Operation *createOperator(OpBuilder &builder, Location loc, StringRef name,
                          ValueRange operands, TypeRange results,
                          ArrayRef<NamedAttribute> attributes = {});

/// Reports an attribute of `op` that is there, but is no AttrT. `kind` is that
/// type in words, such as "a list".
template <typename AttrT>
LogicalResult verifyAttr(Operation *op, StringRef name, StringRef kind) {
  Attribute attr = op->getAttr(name);
  if (!attr || isa<AttrT>(attr))
    return success();
  return op->emitOpError("needs ")
         << kind << " for its attribute '" << name << "'";
}

/// Whether `op` is of one of TensorFlow's dialects, or has such an op inside
/// it.
bool isTensorFlow(Operation *op);
bool containsTensorFlow(Operation *op);

/// Whether `type` is a tensor of `!tf_type.resource`: a variable's handle.
bool isResource(Type type);
/// Whether `type` is a tensor of `!tf_type.variant`, such as a tensor list.
bool isVariant(Type type);
/// The `T` of a tensor of `!tf_type.resource<T>` or `!tf_type.variant<T>`, or
/// null if the type does not say.
TensorType getSubtype(Type type);

/// The name of the graph node that `op` stands for, or "" if the text does not
/// give it.
StringRef getNodeName(Operation *op);

/// The operator and node that the user wrote for `op`, as in
/// `'tf.Conv2D' (node 'stem/conv')`, or "" if it does not come from a TF op.
std::string describeOperator(Operation *op);

/// The location for ops made from `op`, which names its operator and node.
Location getDerivedLocation(Operation *op);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_DIALECT_TF_IR_NODE_H
