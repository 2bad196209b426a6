//===- TFLOps.h - The tfl dialect and its ops -------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLOPS_H
#define TOSA_OPT_DIALECT_TFL_IR_TFLOPS_H

#include "tosa-opt/Dialect/TF/IR/TFDialect.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::tosa_opt::tfl {

// Internal to the library: what the generated classes refer to.
struct BuiltinInfo;
class ShapeQuery;
namespace detail {
LogicalResult verifyShapes(Operation *op);
LogicalResult verifyTensorType(Operation *op, Type type);
ParseResult parseBinaryOp(OpAsmParser &parser, OperationState &state);
void printBinaryOp(Operation *op, OpAsmPrinter &printer);
using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;
void getStateEffects(Operation *op, Effects &effects);
} // namespace detail

/// Marks a constant op as the state of the recurrent op that uses it.
inline constexpr StringLiteral kIsVariableAttrName = "tfl.is_variable";

/// Whether `value` is a constant op marked as state.
bool isVariable(Value value);

/// The elements of `value` if a constant op of any dialect defines it and they
/// can be read, else null. Those of a quantized tensor are its stored integers.
ElementsAttr getConstant(Value value);

/// Makes the `tfl` constant op that suits `type`, which may be quantized.
Value createConstant(OpBuilder &builder, Location loc, ShapedType type,
                     ElementsAttr elements);

} // namespace mlir::tosa_opt::tfl

#include "tosa-opt/Dialect/TFL/IR/TFLDialect.h.inc"
#include "tosa-opt/Dialect/TFL/IR/TFLEnums.h.inc"
#include "tosa-opt/Dialect/TFL/IR/TFLInterfaces.h.inc"

#define GET_ATTRDEF_CLASSES
#include "tosa-opt/Dialect/TFL/IR/TFLAttrs.h.inc"

#define GET_OP_CLASSES
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h.inc"

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLOPS_H
