//===- KernelBuilder.h - Loops and vectors, briefly -------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_KERNELBUILDER_H
#define TOSA_OPT_CODEGEN_KERNELS_KERNELBUILDER_H

#include "CodeGen/Kernels/CPU.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::tosa_opt::codegen {

/// A linear combination of `index` values. It makes no op until it is used, and
/// its constant is added last, where it can become part of an address.
struct Index {
  Index(int64_t constant = 0) : constant(constant) {}
  explicit Index(Value value) : terms{{value, 1}} {}

  bool isConstant() const { return terms.empty(); }

  SmallVector<std::pair<Value, int64_t>, 3> terms;
  int64_t constant = 0;
};

Index operator+(Index lhs, const Index &rhs);
Index operator*(Index lhs, int64_t factor);
inline Index operator-(const Index &lhs, const Index &rhs) {
  return lhs + rhs * -1;
}

using Values = SmallVector<Value>;

/// Builds the body of a kernel. Buffers are flat, and vectors have one
/// dimension.
class KernelBuilder : public ImplicitLocOpBuilder {
public:
  /// `b` must point into the entry block of a function.
  KernelBuilder(const ImplicitLocOpBuilder &b, const CPU &target)
      : ImplicitLocOpBuilder(b), target(target), entry(b.getInsertionBlock()) {}

  const CPU &target;

  template <typename Op, typename... Args>
  Value make(Args &&...args) {
    return Op::create(*this, std::forward<Args>(args)...);
  }

  /// A scalar constant, or a vector of copies of it if `type` is a vector.
  Value constant(Type type, TypedAttr value);
  Value number(Type type, int64_t value);

  Value index(const Index &value);
  /// `value` as a single term, so that later uses do not emit its sum again.
  Index fix(const Index &value);
  Index min(const Index &lhs, const Index &rhs);
  Index max(const Index &lhs, const Index &rhs);
  /// The quotient of a value that is not negative.
  Index divide(const Index &value, int64_t divisor);
  /// The coordinates of row-major `position` in `shape`.
  SmallVector<Index> split(Index position, ArrayRef<int64_t> shape);

  /// Runs `body` for each index in `[begin, end)`, and passes values along.
  Values loop(const Index &begin, const Index &end, ValueRange initial,
              function_ref<Values(Index, Values)> body);
  void loop(const Index &begin, const Index &end,
            function_ref<void(Index)> body);
  void ifEqual(const Index &lhs, const Index &rhs, function_ref<void()> body);

  /// A one-dimensional view of a row-major buffer.
  Value flatten(Value buffer);
  /// Room on the stack.
  Value scratch(int64_t count, Type element);
  Value loadScalar(Value buffer, const Index &offset);
  Value load(Value buffer, const Index &offset, int64_t lanes);
  /// The elements at `offset + i`, for each `i` in the vector `indices`.
  Value gather(Value buffer, const Index &offset, Value indices);
  void store(Value vector, Value buffer, const Index &offset,
             int64_t stride = 1);

  /// `value` in each lane, unless it is a vector already.
  Value splat(Value value, int64_t lanes);
  /// The vector of the only lane of each of `parts`.
  Value join(ValueRange parts);
  /// The vector 0, `step`, 2 * `step`, ... of indices.
  Value iota(int64_t lanes, int64_t step);
  /// Lane `i` is lane `source(i)` of `first` followed by `second`, or undefined
  /// for -1.
  Value shuffle(Value first, Value second, int64_t lanes,
                function_ref<int64_t(int64_t)> source);
  /// The first lanes of `vector`, followed by undefined ones if it has too few.
  Value resize(Value vector, int64_t lanes);
  /// The bits of `vector` as elements of another type.
  Value bitcast(Value vector, Type element);
  /// A scalar or vector with integer elements widened or narrowed to `element`.
  Value convert(Value value, Type element, bool isUnsigned = false);
  /// A vector of signed integers or of floats as f32.
  Value toFloat(Value vector);
  Value intrinsic(const Twine &name, Type result, ValueRange operands);

private:
  Value viewBitsAsBytes(Value buffer);

  Block *entry;
  DenseMap<Attribute, Value> constants;
};

int64_t countLanes(Value vector);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_KERNELBUILDER_H
