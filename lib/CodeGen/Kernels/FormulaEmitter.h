//===- FormulaEmitter.h - A formula as vector code --------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_FORMULAEMITTER_H
#define TOSA_OPT_CODEGEN_KERNELS_FORMULAEMITTER_H

#include "CodeGen/Kernels/Formula.h"
#include "CodeGen/Kernels/KernelBuilder.h"

namespace mlir::tosa_opt::codegen {

/// Computes and stores a formula's elements, in loops of a shape that it fits.
/// A vector runs along the last loop. What is the same in all lanes stays
/// scalar.
class FormulaEmitter {
public:
  /// What a kernel is given for an operand or for the output.
  struct Argument {
    /// A flat buffer or a scalar, if the operand has a value.
    Value value;
    /// The offset of the access, so that equal layers on other parts of a
    /// tensor share a kernel.
    Index offset;
  };

  FormulaEmitter(KernelBuilder &b, const Formula &formula,
                 ArrayRef<int64_t> shape, SmallVector<Argument> arguments,
                 Argument output);

  /// The vector of `lanes` elements, the first of which is at `point`.
  Value compute(ArrayRef<Index> point, int64_t lanes, Value accumulator = {});
  /// Stores that vector.
  void emit(ArrayRef<Index> point, int64_t lanes, Value accumulator = {});

  /// The `count` elements of `operand` that are in memory from `point` on.
  Value loadFrom(unsigned operand, ArrayRef<Index> point, int64_t count);
  /// Makes the next `emit` take `vector` for `operand`.
  void supply(unsigned operand, Value vector) { supplied[operand] = vector; }

private:
  Index locate(const Argument &argument, const Access &access,
               ArrayRef<Index> point) const;
  int64_t getLaneStride(const Access &access) const;
  Value read(unsigned operand, ArrayRef<Index> point);
  Value extract(Operation *op);
  Value tryRescale(Operation *op);
  void apply(Operation *op);

  KernelBuilder &b;
  const Formula &formula;
  IntegerRanges ranges;
  SmallVector<int64_t> shape;
  SmallVector<Argument> arguments;
  Values supplied;
  Argument output;

  int64_t lanes = 0;
  DenseMap<Value, Value> values;
  /// For an index vector whose lanes count up by 1, its first lane.
  DenseMap<Value, Index> starts;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_FORMULAEMITTER_H
