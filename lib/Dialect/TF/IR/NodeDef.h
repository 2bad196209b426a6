//===- NodeDef.h - The field numbers of a NodeDef ---------------*- C++ -*-===//
//
// A Flex op holds the NodeDef of its TF op, in the wire format of Protocol
// Buffers.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TF_IR_NODEDEF_H
#define TOSA_OPT_DIALECT_TF_IR_NODEDEF_H

namespace mlir::tosa_opt::tf::node_def {

/// How Protocol Buffers stores a field. It is in the low 3 bits of the tag.
enum WireType { Varint = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };

enum NodeField { NodeOp = 2, NodeInput = 3, NodeAttr = 5 };
/// A map is a list of entries.
enum EntryField { EntryKey = 1, EntryValue = 2 };
/// The fields of an AttrValue. Its list has the same, repeated.
enum ValueField { List = 1, String, Int, Float, Bool, DataType, Shape };
enum ShapeField { ShapeDim = 2, ShapeUnknownRank = 3 };
enum DimField { DimSize = 1 };

} // namespace mlir::tosa_opt::tf::node_def

#endif // TOSA_OPT_DIALECT_TF_IR_NODEDEF_H
