//===- Elementwise.cpp - Kernels of a formula alone -----------------------===//

#include "CodeGen/Kernels/Buffers.h"
#include "CodeGen/Kernels/Kernels.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

/// The operands whose neighbours along the last loop are apart in memory.
static SmallVector<unsigned> findStrided(const Formula &formula,
                                         ArrayRef<int64_t> shape) {
  SmallVector<unsigned> strided;
  for (auto [i, operand] : llvm::enumerate(formula.operands))
    if (operand.kind == Formula::Operand::Element &&
        uint64_t(operand.access.getStrides(shape)->back()) > 1)
      strided.push_back(i);
  return strided;
}

/// The bits of the widest value, up to 32: wider ones take two registers.
static unsigned getWidestBits(const Formula &formula) {
  unsigned widest = 8;
  auto note = [&](Type type) {
    widest = std::max(widest, type.isInteger()
                                  ? std::min(type.getIntOrFloatBitWidth(), 32u)
                                  : 32);
  };
  llvm::for_each(formula.body->getArgumentTypes(), note);
  for (Operation &op : *formula.body)
    llvm::for_each(op.getResultTypes(), note);
  return widest;
}

namespace {
/// The loops of a kernel. The last steps by a vector. If an operand is
/// transposed, the loop along which it is contiguous steps by a block, and the
/// block of that operand is turned in registers.
class Loops {
public:
  Loops(const Formula &formula, const CPU &target);

  Kernel getKernel() const {
    return {transposed ? "transpose" : "elementwise", shape,
            ShapedType::getNumElements(tasks)};
  }
  void emitTask(KernelBuilder &b, FormulaEmitter &formula,
                const Index &task) const;

private:
  struct Transposed {
    unsigned operand;
    size_t loop;
  };

  int64_t getTrips(size_t loop) const {
    return llvm::divideCeilSigned(shape[loop], steps[loop]);
  }
  void emitLoop(KernelBuilder &b, FormulaEmitter &formula,
                SmallVector<Index> &trip, const Index &begin,
                const Index &end) const;
  void emitBlock(KernelBuilder &b, FormulaEmitter &formula,
                 ArrayRef<Index> corner) const;

  SmallVector<int64_t> shape, steps;
  std::optional<Transposed> transposed;
  /// A task is a trip of each outer loop, then `block` trips of the next, and
  /// all of the loops inside that.
  SmallVector<int64_t> tasks;
  int64_t block;
};
} // namespace

Loops::Loops(const Formula &formula, const CPU &target)
    : shape(formula.getShape()), steps(shape.size(), 1) {
  constexpr int64_t kVectorsPerTask = 128, kMinBlock = 4;
  SmallVector<unsigned> strided = findStrided(formula, shape);
  bool isContiguous =
      strided.empty() && formula.output.getStrides(shape)->back() == 1;
  int64_t lanes = target.getLanes(isContiguous ? getWidestBits(formula) : 32);
  auto setStep = [&](size_t loop) {
    return steps[loop] = fitLanes(shape[loop], lanes);
  };
  setStep(shape.size() - 1);
  block = kVectorsPerTask;
  if (!strided.empty() && steps.back() >= kMinBlock) {
    SmallVector<int64_t> strides =
        *formula.operands[strided.front()].access.getStrides(shape);
    size_t loop = llvm::find(strides, 1) - strides.begin();
    if (loop < shape.size() && shape[loop] >= kMinBlock) {
      transposed = {strided.front(), loop};
      block /= setStep(loop);
    }
  }

  size_t blocked = shape.size() - 1;
  for (; blocked > 0 && getTrips(blocked) <= block; --blocked)
    block /= getTrips(blocked);
  for (size_t loop = 0; loop < blocked; ++loop)
    tasks.push_back(getTrips(loop));
  tasks.push_back(llvm::divideCeilSigned(getTrips(blocked), block));
}

/// Interleaving the halves of a matrix rotates the bits of each element's
/// position by one, so log2(rows) rounds transpose it.
static Values transpose(KernelBuilder &b, Values rows) {
  int64_t width = countLanes(rows.front());
  size_t half = rows.size() / 2;
  for (size_t round = 1; round < rows.size(); round *= 2) {
    Values mixed;
    for (size_t i = 0; i < half; ++i)
      for (int64_t start : {int64_t(0), width / 2})
        mixed.push_back(
            b.shuffle(rows[i], rows[half + i], width, [&](int64_t lane) {
              return lane % 2 * width + start + lane / 2;
            }));
    rows = std::move(mixed);
  }
  return rows;
}

void Loops::emitBlock(KernelBuilder &b, FormulaEmitter &formula,
                      ArrayRef<Index> corner) const {
  int64_t lanes = steps.back(), height = steps[transposed->loop];
  SmallVector<Index> point(corner);
  Values rows;
  for (int64_t lane = 0; lane < lanes; ++lane) {
    point.back() = corner.back() + lane;
    rows.push_back(formula.loadFrom(transposed->operand, point, height));
  }
  Value turned = b.scratch(lanes * height, getElementTypeOrSelf(rows.front()));
  for (auto [i, part] : llvm::enumerate(transpose(b, rows)))
    b.store(part, turned, i * height);

  point.back() = corner.back();
  b.loop(0, height, [&](const Index &i) {
    point[transposed->loop] = corner[transposed->loop] + i;
    formula.supply(transposed->operand, b.load(turned, i * lanes, lanes));
    formula.emit(point, lanes);
  });
}

void Loops::emitLoop(KernelBuilder &b, FormulaEmitter &formula,
                     SmallVector<Index> &trip, const Index &begin,
                     const Index &end) const {
  b.loop(begin, end, [&](const Index &i) {
    trip.push_back(i);
    if (trip.size() < shape.size()) {
      emitLoop(b, formula, trip, 0, getTrips(trip.size()));
    } else {
      // A last step that would go past the end starts earlier.
      SmallVector<Index> point;
      for (auto [count, size, step] : llvm::zip_equal(trip, shape, steps))
        point.push_back(size % step == 0 ? count * step
                                         : b.min(count * step, size - step));
      if (transposed)
        emitBlock(b, formula, point);
      else
        formula.emit(point, steps.back());
    }
    trip.pop_back();
  });
}

void Loops::emitTask(KernelBuilder &b, FormulaEmitter &formula,
                     const Index &task) const {
  SmallVector<Index> trip = b.split(task, tasks);
  Index first = trip.pop_back_val() * block;
  emitLoop(b, formula, trip, first,
           b.min(first + block, getTrips(trip.size())));
}

static void launchLoops(const CallSite &site, const Layer &layer) {
  Loops loops(layer.formula, site.target);
  launch(site, layer, loops.getKernel(),
         [&](KernelBuilder &b, FormulaEmitter &formula, KernelInputs &,
             const Index &task) { loops.emitTask(b, formula, task); });
}

/// `repeats` times the first `channels` elements that `operand` visits.
static Value repeat(const CallSite &site, const Formula::Operand &operand,
                    int64_t repeats, int64_t channels) {
  int64_t stride = operand.access.getStrides(channels)->front();
  int64_t offset = operand.access.getOffset(), count = repeats * channels;
  if (ElementsAttr data = getConstantData(operand.value))
    return arith::ConstantOp::create(
        site.b, cast<TypedAttr>(copyStrided(data, {repeats, channels},
                                            {0, stride}, offset)));
  CallSite copy = site;
  copy.output = memref::AllocOp::create(
      site.b, MemRefType::get(count, getElementTypeOrSelf(operand.value)));
  launchLoops(copy, {Formula::forward(
                        {Formula::Operand::Element, operand.value,
                         Access({repeats, channels}, {0, stride}, offset)},
                        count, Access::inOrder(count))});
  return wrapAsTensor(site.b, site.b.getLoc(), copy.output, /*writable=*/false);
}

/// If only values for each of a few channels keep the innermost loop short, as
/// when an image is normalized, repeats them for a run of pixels.
static void lengthenRows(const CallSite &site, Formula &formula) {
  constexpr int64_t kMaxRepeats = 256, kMinRuns = 4;
  SmallVector<int64_t> shape = formula.getShape();
  int64_t channels = shape.back(), allPixels = formula.size / channels;
  if (allPixels < 2 * kMinRuns || channels >= site.target.getLanes())
    return;
  int64_t &pixels = shape[shape.size() - 2];
  int64_t repeats = std::min({pixels, allPixels / kMinRuns, kMaxRepeats});
  while (pixels % repeats != 0)
    --repeats;
  pixels /= repeats;
  shape.back() *= repeats;
  if (!formula.output.getStrides(shape))
    return;

  SmallVector<Formula::Operand *> repeated;
  for (Formula::Operand &operand : formula.operands) {
    if (!operand.isAccessed() || operand.access.getStrides(shape))
      continue;
    auto strides = operand.access.getStrides({allPixels, channels});
    if (!operand.value || !strides || strides->front() != 0)
      return;
    repeated.push_back(&operand);
  }
  for (Formula::Operand *operand : repeated) {
    operand->value = repeat(site, *operand, repeats, channels);
    operand->access = Access({allPixels / repeats, shape.back()}, {0, 1});
  }
}

void launchElementwise(const CallSite &site, Layer &layer) {
  lengthenRows(site, layer.formula);
  launchLoops(site, layer);
}

} // namespace mlir::tosa_opt::codegen
