//===- FlattenGraphs.h - Remove tf_executor ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TF_TRANSFORMS_FLATTENGRAPHS_H
#define TOSA_OPT_DIALECT_TF_TRANSFORMS_FLATTENGRAPHS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tf {

/// Replaces each `tf_executor.graph` by its ops, in the order written, which
/// respects the control dependencies. A Switch and Merge become a
/// `tf.IfRegion`; a loop of Enter and Exit is an error.
///
/// A GraphDef has no signature. If `function` has none either, its placeholders
/// become arguments, and the tensors that nothing reads become results.
LogicalResult flattenGraphs(func::FuncOp function);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_DIALECT_TF_TRANSFORMS_FLATTENGRAPHS_H
