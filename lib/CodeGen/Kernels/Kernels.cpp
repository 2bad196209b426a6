//===- Kernels.cpp - Calling a kernel, and reducing rows ------------------===//

#include "CodeGen/Kernels/Kernels.h"

#include "CodeGen/Kernels/Buffers.h"
#include "CodeGen/Kernels/Names.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::tosa_opt::codegen {

/// Notes on `call` what the profile and the choice of threads need.
static void annotate(func::CallOp call, const Layer &layer,
                     const Kernel &kernel, const CPU &target) {
  // Handing work to another core takes about as long as this many instructions.
  constexpr int64_t kMinParallelCost = 6000;
  Builder b(call);
  int64_t cost = layer.formula.getCost();
  if (const Stencil *stencil = layer.stencil) {
    cost += stencil->getDepth() / stencil->getGroup();
    if (stencil->getWeights())
      call->setAttr(
          isa<FloatType>(stencil->getAccumulatorType()) ? kFloatProductsAttr
                                                        : kIntegerProductsAttr,
          b.getI64IntegerAttr(layer.formula.size * stencil->getDepth()));
  }
  if (kernel.tasks > 1 &&
      layer.formula.size * cost / target.getLanes() >= kMinParallelCost)
    call->setAttr(kParallelAttr, b.getUnitAttr());
}

void launch(const CallSite &site, const Layer &layer, const Kernel &kernel,
            TaskBuilder buildTask) {
  ImplicitLocOpBuilder &caller = site.b;
  Values operands;
  auto pass = [&](Value value) {
    operands.push_back(
        isa<TensorType>(value.getType())
            ? readAsBuffer(caller, caller.getLoc(), skipReshapes(value))
            : value);
  };
  llvm::for_each(kernel.tensors, pass);
  for (const Formula::Operand &operand : layer.formula.operands)
    if (operand.value)
      pass(operand.value);
  pass(site.output);
  pass(arith::ConstantIndexOp::create(caller, 0));
  pass(arith::ConstantIndexOp::create(caller, kernel.tasks));

  auto buildBody = [&](ImplicitLocOpBuilder &body, ValueRange parameters) {
    KernelBuilder b(body, site.target);
    auto next = parameters.begin();
    auto take = [&]() -> Value {
      Value value = *next++;
      return isa<MemRefType>(value.getType()) ? b.flatten(value) : value;
    };
    Values buffers, arguments;
    while (buffers.size() < kernel.tensors.size())
      buffers.push_back(take());
    for (const Formula::Operand &operand : layer.formula.operands)
      arguments.push_back(operand.value ? take() : Value());
    FormulaEmitter formula(b, layer.formula, kernel.shape, arguments, take());
    Index begin(take()), end(take());
    if (kernel.tasks == 1)
      begin = 0, end = 1;
    b.loop(begin, end,
           [&](Index task) { buildTask(b, formula, buffers, task); });
  };
  func::CallOp call = site.kernels.call(caller, caller.getLoc(), kernel.name,
                                        operands, /*disjoint=*/true, buildBody);
  annotate(call, layer, kernel, site.target);
}

SmallVector<Strip> cover(int64_t begin, int64_t end, int64_t lanes) {
  lanes = fitLanes(end, lanes);
  SmallVector<Strip> strips;
  for (; begin < end; begin += lanes) {
    lanes = std::min<int64_t>(lanes, llvm::bit_ceil(uint64_t(end - begin)));
    strips.push_back({std::min(begin, end - lanes), lanes});
  }
  return strips;
}

void launchRowReduction(const CallSite &site, const Layer &layer) {
  const Stencil &stencil = *layer.stencil;
  int64_t length = stencil.channels;
  int64_t lanes = fitLanes(length, site.target.getLanes());

  auto buildTask = [&](KernelBuilder &b, FormulaEmitter &formula,
                       ValueRange buffers, Index row) {
    auto combine = [&](Value lhs, Value rhs) {
      return vector::makeArithReduction(b, b.getLoc(), stencil.combiner, lhs,
                                        rhs);
    };
    auto load = [&](const Index &offset, int64_t count) {
      return b.load(buffers[0], row * length + offset, count);
    };
    Value sum = b.loop(1, length / lanes, load(0, lanes),
                       [&](Index i, Values partial) -> Values {
                         return {combine(partial[0], load(i * lanes, lanes))};
                       })[0];
    // Each step halves the vector, and adds any of the row's remaining elements
    // that fill the new width.
    int64_t done = length / lanes * lanes;
    for (int64_t half = lanes / 2; half > 0; half /= 2) {
      Value upper =
          b.shuffle(sum, sum, half, [&](int64_t i) { return i + half; });
      sum = combine(b.resize(sum, half), upper);
      if (length & half) {
        sum = combine(sum, load(done, half));
        done += half;
      }
    }
    sum = combine(sum, b.constant(sum.getType(), stencil.initial));
    formula.emit(row, 1, sum);
  };
  launch(site, layer,
         {"reduce_rows", {stencil.batch}, stencil.batch, {stencil.getInput()}},
         buildTask);
}

} // namespace mlir::tosa_opt::codegen
