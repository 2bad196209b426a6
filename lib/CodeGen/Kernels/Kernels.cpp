//===- Kernels.cpp - Calling a kernel -------------------------------------===//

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
    cost += stencil->getDepth() / stencil->getProductWidth();
    if (stencil->getWeights())
      call->setAttr(
          isa<FloatType>(stencil->getProductType()) ? kFloatProductsAttr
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
  auto passOffset = [&](const Access &access) {
    if (access.getOffset() != 0)
      pass(arith::ConstantIndexOp::create(caller, access.getOffset()));
  };
  auto passOperands = [&](const Formula &formula) {
    for (const Formula::Operand &operand : formula.operands) {
      if (operand.value)
        pass(operand.value);
      passOffset(operand.access);
    }
  };
  if (layer.source)
    passOperands(*layer.source);
  passOperands(layer.formula);
  passOffset(layer.formula.output);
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
    auto takeOffset = [&](const Access &access) {
      return access.getOffset() != 0 ? Index(take()) : Index();
    };
    auto takeOperands = [&](const Formula &formula) {
      SmallVector<FormulaEmitter::Argument> arguments;
      for (const Formula::Operand &operand : formula.operands)
        arguments.push_back(
            {operand.value ? take() : Value(), takeOffset(operand.access)});
      return arguments;
    };
    KernelInputs inputs;
    while (inputs.buffers.size() < kernel.tensors.size())
      inputs.buffers.push_back(take());
    if (layer.source)
      inputs.source.emplace(
          b, *layer.source,
          ArrayRef<int64_t>{layer.stencil->batch, layer.stencil->channels},
          takeOperands(*layer.source), FormulaEmitter::Argument());
    SmallVector<FormulaEmitter::Argument> arguments =
        takeOperands(layer.formula);
    Index outputOffset = takeOffset(layer.formula.output);
    FormulaEmitter formula(b, layer.formula, kernel.shape, arguments,
                           {take(), outputOffset});
    Index begin(take()), end(take());
    if (kernel.tasks == 1)
      begin = 0, end = 1;
    b.loop(begin, end,
           [&](Index task) { buildTask(b, formula, inputs, task); });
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

} // namespace mlir::tosa_opt::codegen
