//===- Kernels.cpp - Launching, and the untiled kernels -------------------===//

#include "CodeGen/Kernels.h"

#include "CodeGen/Bufferize.h"
#include "CodeGen/Passes.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

/// Notes on `call` what the profile and the choice of threads need.
static void annotate(func::CallOp call, const Layer &layer,
                     const Kernel &kernel, const Target &target) {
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
  lanes = std::min<int64_t>(lanes, llvm::bit_floor(uint64_t(end)));
  SmallVector<Strip> strips;
  for (; begin < end; begin += lanes) {
    lanes = std::min<int64_t>(lanes, llvm::bit_ceil(uint64_t(end - begin)));
    strips.push_back({std::min(begin, end - lanes), lanes});
  }
  return strips;
}

/// As many lanes as the widest type allows, but no fewer than for 32 bits.
static int64_t chooseLanes(const Formula &formula, const Target &target) {
  unsigned widest = 8;
  auto note = [&](Type type) {
    widest = std::max(widest, type.isInteger()
                                  ? std::min(type.getIntOrFloatBitWidth(), 32u)
                                  : 32);
  };
  llvm::for_each(formula.body->getArgumentTypes(), note);
  for (Operation &op : *formula.body)
    llvm::for_each(op.getResultTypes(), note);
  // Strided elements and bits are moved one by one.
  SmallVector<int64_t> shape = formula.getShape();
  for (const Formula::Operand &operand : formula.operands)
    if (operand.kind == Formula::Operand::Element &&
        (uint64_t(operand.access.getStrides(shape)->back()) > 1 ||
         getElementTypeOrSelf(operand.value).isInteger(1)))
      widest = 32;
  if (formula.getResult().getType().isInteger(1) ||
      formula.output.getStrides(shape)->back() != 1)
    widest = 32;
  return target.getLanes(widest);
}

/// If only constants for each of a few channels keep the innermost loop short,
/// as when an image is normalized, repeats them for a run of pixels.
static void repeatConstants(const CallSite &site, Formula &formula) {
  constexpr int64_t kMaxRepeats = 256;
  SmallVector<int64_t> shape = formula.getShape();
  int64_t channels = shape.back();
  if (shape.size() < 2 || channels >= site.target.getLanes())
    return;
  int64_t &pixels = shape[shape.size() - 2];
  int64_t repeats = std::min(pixels, kMaxRepeats);
  while (pixels % repeats != 0)
    --repeats;
  pixels /= repeats;
  shape.back() *= repeats;

  SmallVector<Formula::Operand *> constants;
  for (Formula::Operand &operand : formula.operands) {
    if (!operand.isAccessed() || operand.access.getStrides(shape))
      continue;
    auto strides =
        operand.access.getStrides({formula.size / channels, channels});
    if (!operand.value || !getConstantData(operand.value) || !strides ||
        strides->front() != 0)
      return;
    constants.push_back(&operand);
  }
  if (!formula.output.getStrides(shape))
    return;
  for (Formula::Operand *operand : constants) {
    int64_t stride = operand->access.getStrides({channels})->front();
    ElementsAttr data =
        copyStrided(getConstantData(operand->value), {repeats, channels},
                    {0, stride}, operand->access.getOffset());
    operand->value = arith::ConstantOp::create(site.b, cast<TypedAttr>(data));
    operand->access =
        Access({formula.size / shape.back(), shape.back()}, {0, 1});
  }
}

void launchElementwise(const CallSite &site, Layer &layer) {
  constexpr int64_t kVectorsPerTask = 128;
  repeatConstants(site, layer.formula);
  SmallVector<int64_t> shape = layer.formula.getShape();
  int64_t row = shape.back();
  int64_t lanes =
      cover(0, row, chooseLanes(layer.formula, site.target)).front().lanes;

  // A task is a block of one loop, with all of the loops inside it.
  SmallVector<int64_t> trips = shape;
  trips.back() = llvm::divideCeilSigned(row, lanes);
  size_t blocked = trips.size() - 1;
  int64_t block = kVectorsPerTask;
  for (; blocked > 0 && trips[blocked] <= block; --blocked)
    block /= trips[blocked];
  SmallVector<int64_t> tasks(ArrayRef(trips).take_front(blocked));
  tasks.push_back(llvm::divideCeilSigned(trips[blocked], block));

  auto buildTask = [&](KernelBuilder &b, FormulaEmitter &formula, ValueRange,
                       Index task) {
    SmallVector<Index> point = b.split(task, tasks);
    Index first = point.pop_back_val() * block;
    std::function<void(Index, Index)> nest = [&](Index begin, Index end) {
      b.loop(begin, end, [&](Index i) {
        point.push_back(i);
        if (point.size() < trips.size()) {
          nest(0, trips[point.size()]);
        } else {
          point.back() =
              row % lanes == 0 ? i * lanes : b.min(i * lanes, row - lanes);
          formula.emit(point, lanes);
        }
        point.pop_back();
      });
    };
    nest(first, b.min(first + block, trips[blocked]));
  };
  launch(site, layer, {"elementwise", shape, ShapedType::getNumElements(tasks)},
         buildTask);
}

void launchRowReduction(const CallSite &site, const Layer &layer) {
  const Stencil &stencil = *layer.stencil;
  int64_t length = stencil.channels;
  int64_t lanes = cover(0, length, site.target.getLanes()).front().lanes;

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
    // Each halving also takes in the part of the row's tail that is that wide.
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
