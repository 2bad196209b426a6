//===- Tiles.cpp - The loops around a tile of accumulators ----------------===//

#include "CodeGen/Kernels/Tiles.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

Tiling::Tiling(const Stencil &stencil, int64_t pixels, int64_t strips,
               int64_t lanes)
    : pixels(pixels), panelWidth(strips * lanes),
      fullPanels(stencil.filters / panelWidth),
      full(cover(0, panelWidth, lanes)),
      rest(cover(fullPanels * panelWidth, stencil.filters, lanes)) {
  for (Strip &strip : rest)
    strip.offset -= fullPanels * panelWidth;
}

int64_t getStripLanes(const Stencil &stencil, const CPU &target) {
  if (stencil.multipliesWholeVectors())
    return 1;
  unsigned bits = stencil.getAccumulatorType().getIntOrFloatBitWidth();
  return target.getLanes(std::max(bits, 32u)) / stencil.partials;
}

int64_t balancePixels(int64_t outputs, int64_t limit) {
  return llvm::divideCeilSigned(outputs,
                                llvm::divideCeilSigned(outputs, limit));
}

Value centre(KernelBuilder &b, const Stencil &stencil, Value value,
             int64_t zero, bool isUnsigned) {
  value = b.convert(value, stencil.getProductType(), isUnsigned);
  if (zero == 0)
    return value;
  return b.make<arith::SubIOp>(value, b.number(value.getType(), zero));
}

bool multipliesHalfPairs(const Stencil &stencil, const CPU &target) {
  return target.triple.isX86() && stencil.product == Product::Wide &&
         stencil.getWeights() && stencil.getProductType().isInteger(32) &&
         getElementTypeOrSelf(stencil.getInput()).isInteger(8) &&
         getElementTypeOrSelf(stencil.getWeights()).isInteger(8);
}

/// If the formula first adds a constant for each filter to an integer sum,
/// moves that into `corrections`.
static void takeBias(Layer &layer, SmallVector<int64_t> &corrections) {
  Formula &formula = layer.formula;
  const Stencil &stencil = *layer.stencil;
  if (stencil.combiner != vector::CombiningKind::ADD)
    return;
  for (auto add : formula.body->getOps<arith::AddIOp>()) {
    const Formula::Operand *sum = formula.getOperand(add.getLhs());
    const Formula::Operand *bias = formula.getOperand(add.getRhs());
    if (!sum || sum->kind != Formula::Operand::Accumulator ||
        !add.getLhs().hasOneUse() || !bias ||
        bias->kind != Formula::Operand::Element)
      continue;
    ElementsAttr data = getConstantData(bias->value);
    if (!data || data.getNumElements() != stencil.filters ||
        *bias->access.getStrides(stencil.getShape()) !=
            ArrayRef<int64_t>{0, 0, 0, 1})
      return;
    corrections.resize(stencil.filters);
    for (auto [correction, value] : llvm::zip(corrections, readInts(data)))
      correction += value;
    add.replaceAllUsesWith(add.getLhs());
    return formula.prune();
  }
}

namespace {
/// How a kernel's tiles are divided into tasks.
struct Schedule {
  Schedule(const Stencil &stencil, const Tiling &tiling);

  int64_t tiles;
  /// The tiles that read no padding at the left or right.
  int64_t firstInterior, endInterior;
  /// The interior tiles of a task. A row's first and last task take its edges.
  int64_t block;
  /// Batch, rows, blocks, and panels if each is a task of its own.
  SmallVector<int64_t> tasks;
};

class TileEmitter {
public:
  TileEmitter(KernelBuilder &b, FormulaEmitter &formula, const Layer &layer,
              const TiledKernel &kernel, const Schedule &schedule,
              ValueRange buffers, RowBuilder buildRow)
      : b(b), formula(formula), layer(layer), stencil(*layer.stencil),
        kernel(kernel), tiling(kernel.tiling), schedule(schedule),
        buildRow(buildRow) {
    tile.buffers = buffers;
  }

  void emitTask(const Index &task);

private:
  /// The first pixel of a tile, and the same again if the tile is at an edge.
  using TileVisitor = function_ref<void(Index, std::optional<int64_t>)>;

  void forEachTile(const Index &block, TileVisitor visit);
  void forEachPanel(const Index &own, function_ref<void()> visit);
  Index locateRow(const Index &row) const;
  void widenInput(const Index &block);
  void findSpans(std::optional<int64_t> edge);
  void emitTile(const Index &column, std::optional<int64_t> edge);
  Value getStart(Strip strip);
  Value addPartials(Value sum);
  void finishTile(const Index &column, ArrayRef<Value> sums);

  KernelBuilder &b;
  FormulaEmitter &formula;
  const Layer &layer;
  const Stencil &stencil;
  const TiledKernel &kernel;
  const Tiling &tiling;
  const Schedule &schedule;
  RowBuilder buildRow;

  TileRow tile;
  Index outputRow, firstRow, endRow;
  /// The plane of the input that the window starts in.
  Index plane;
  /// The columns of the input that are widened.
  Index firstColumn;
  int64_t columns = 0;
  Value spill;
};
} // namespace

Schedule::Schedule(const Stencil &stencil, const Tiling &tiling) {
  constexpr int64_t kEnoughTasks = 16;
  const Axis &x = stencil.x;
  tiles = llvm::divideCeilSigned(x.outputs, tiling.pixels);
  auto getFirst = [&](int64_t tile) {
    return std::min(tile * tiling.pixels, x.outputs - tiling.pixels);
  };
  firstInterior = 0;
  while (firstInterior < tiles &&
         getFirst(firstInterior) < x.getInteriorBegin())
    ++firstInterior;
  endInterior = tiles;
  while (endInterior > firstInterior &&
         getFirst(endInterior - 1) + tiling.pixels > x.getInteriorEnd())
    --endInterior;

  int64_t interior = std::max<int64_t>(endInterior - firstInterior, 1);
  block = balancePixels(interior, kPixelsPerTask / tiling.pixels);
  tasks = {stencil.batch, stencil.y.outputs,
           llvm::divideCeilSigned(interior, block), 1};
  if (ShapedType::getNumElements(tasks) < kEnoughTasks &&
      stencil.kind == Stencil::Contraction)
    tasks.back() = tiling.getNumPanels();
}

void TileEmitter::forEachTile(const Index &block, TileVisitor visit) {
  int64_t last = stencil.x.outputs - tiling.pixels;
  auto visitEdges = [&](int64_t begin, int64_t end, int64_t owner) {
    if (begin < end)
      b.ifEqual(block, owner, [&] {
        for (int64_t i = begin; i < end; ++i) {
          int64_t column = std::min(i * tiling.pixels, last);
          visit(column, column);
        }
      });
  };
  visitEdges(0, schedule.firstInterior, 0);
  Index first = block * schedule.block + schedule.firstInterior;
  b.loop(first, b.min(first + schedule.block, schedule.endInterior),
         [&](Index i) {
           Index column = i * tiling.pixels;
           if ((schedule.endInterior - 1) * tiling.pixels > last)
             column = b.min(column, last);
           visit(column, std::nullopt);
         });
  visitEdges(schedule.endInterior, schedule.tiles, schedule.tasks[2] - 1);
}

void TileEmitter::forEachPanel(const Index &own, function_ref<void()> visit) {
  bool takesAll = schedule.tasks.back() == 1;
  Index end = takesAll              ? tiling.fullPanels
              : tiling.rest.empty() ? own + 1
                                    : b.min(own + 1, tiling.fullPanels);
  b.loop(own, end, [&](Index panel) {
    tile.panel = std::move(panel);
    tile.strips = tiling.full;
    visit();
  });
  if (!tiling.rest.empty())
    b.ifEqual(own, takesAll ? 0 : tiling.fullPanels, [&] {
      tile.panel = tiling.fullPanels;
      tile.strips = tiling.rest;
      visit();
    });
}

/// The offset in the input of a row of the window.
Index TileEmitter::locateRow(const Index &row) const {
  const Axis &y = stencil.y;
  return (plane * y.size + outputRow * y.stride + row * y.dilation + y.shift) *
         (stencil.x.size * stencil.channels);
}

/// Puts all that the task reads on the stack, centred and as i16, and has the
/// tiles read that.
void TileEmitter::widenInput(const Index &block) {
  const Axis &x = stencil.x;
  int64_t edges =
      schedule.tiles - (schedule.endInterior - schedule.firstInterior);
  columns = x.getSpan((schedule.block + edges) * tiling.pixels);
  Index first = block * (schedule.block * tiling.pixels * x.stride) + x.shift;
  int64_t latest =
      std::min(x.getInput(x.outputs - tiling.pixels, 0), x.end - columns);
  firstColumn = b.max(b.min(first, latest), x.begin);

  int64_t length = columns * stencil.channels;
  int64_t lanes = fitLanes(length, b.target.getLanes(16));
  Value wide = b.scratch(stencil.y.taps * length, b.getI16Type());
  b.loop(firstRow, endRow, [&](const Index &row) {
    Index from = b.fix(locateRow(row) + firstColumn * stencil.channels);
    b.loop(0, llvm::divideCeilSigned(length, lanes), [&](const Index &i) {
      Index at =
          length % lanes == 0 ? i * lanes : b.min(i * lanes, length - lanes);
      Value vector =
          b.convert(b.load(tile.buffers[0], from + at, lanes), b.getI16Type());
      b.store(b.make<arith::SubIOp>(
                  vector, b.number(vector.getType(), stencil.inputZero)),
              wide, row * length + at);
    });
  });
  tile.buffers[0] = wide;
}

void TileEmitter::findSpans(std::optional<int64_t> edge) {
  const Axis &x = stencil.x;
  tile.spans.clear();
  if (!edge)
    return tile.spans.push_back({0, x.taps, 0, tiling.pixels});
  for (int64_t tap = 0; tap < x.taps; ++tap) {
    int64_t first = 0, end = tiling.pixels;
    while (first < end && x.getInput(*edge + first, tap) < x.begin)
      ++first;
    while (first < end && x.getInput(*edge + end - 1, tap) >= x.end)
      --end;
    if (first == end)
      continue;
    TileRow::Span *last = tile.spans.empty() ? nullptr : &tile.spans.back();
    if (last && last->endTap == tap && last->firstPixel == first &&
        last->endPixel == end)
      ++last->endTap;
    else
      tile.spans.push_back({tap, tap + 1, first, end});
  }
}

Value TileEmitter::getStart(Strip strip) {
  if (!kernel.corrections.empty() || !kernel.floatCorrections.empty())
    return b.load(tile.buffers.back(),
                  tile.panel * tiling.panelWidth + strip.offset, strip.lanes);
  Type element = stencil.getAccumulatorType();
  Value start =
      b.constant(VectorType::get(strip.lanes, element), stencil.initial);
  if (stencil.partials == 1)
    return start;
  Value zero = b.constant(start.getType(), b.getZeroAttr(element));
  return b.shuffle(start, zero, strip.lanes * stencil.partials, [&](int64_t i) {
    return i % stencil.partials == 0 ? 0 : strip.lanes;
  });
}

Value TileEmitter::addPartials(Value sum) {
  for (int64_t left = stencil.partials; left > 1; left /= 2) {
    auto pick = [&](int64_t parity) {
      return b.shuffle(sum, sum, countLanes(sum) / 2,
                       [&](int64_t i) { return 2 * i + parity; });
    };
    Value even = pick(0);
    sum = b.make<arith::AddFOp>(even, pick(1));
  }
  return sum;
}

void TileEmitter::emitTile(const Index &column, std::optional<int64_t> edge) {
  findSpans(edge);
  Values starts, sums;
  for (Strip strip : tile.strips)
    starts.push_back(getStart(strip));
  for (int64_t pixel = 0; pixel < tiling.pixels; ++pixel)
    llvm::append_range(sums, starts);

  const Axis &x = stencil.x;
  sums = b.loop(
      0, stencil.z.taps, sums, [&](const Index &depth, const Values &before) {
        return b.loop(
            firstRow, endRow, before, [&](const Index &row, Values partial) {
              Index start =
                  stencil.widensInput
                      ? (row * columns - firstColumn) * stencil.channels
                      : locateRow(row) +
                            depth * (stencil.z.dilation * stencil.y.size *
                                     x.size * stencil.channels);
              tile.row = depth * stencil.y.taps + row;
              tile.input = b.fix(start + (column * x.stride + x.shift) *
                                             stencil.channels);
              buildRow(b, tile, partial);
              return partial;
            });
      });
  for (Value &sum : sums)
    sum = addPartials(sum);
  finishTile(column, sums);
}

void TileEmitter::finishTile(const Index &column, ArrayRef<Value> sums) {
  // A copy of a long formula for each accumulator would run out of registers.
  // So the sums are stored, and the formula runs over them in a loop.
  constexpr int64_t kMaxUnrolledCost = 10;
  int64_t strips = tile.strips.size(), lanes = tiling.full.front().lanes;
  auto emit = [&](const Index &pixel, Strip strip, Value sum) {
    formula.emit({tile.batch, outputRow, column + pixel,
                  tile.panel * tiling.panelWidth + strip.offset},
                 strip.lanes, sum);
  };
  if (stencil.multipliesWholeVectors()) {
    // Neighbouring sums are in general registers, and form a vector.
    for (Strip strip : cover(0, strips, b.target.getLanes())) {
      Value sum = b.join(sums.slice(strip.offset, strip.lanes));
      emit(0, strip, sum);
    }
    return;
  }
  if (tiling.pixels == 1 || (b.target.isSmall() && sums.size() <= 4) ||
      layer.formula.getCost() <= kMaxUnrolledCost) {
    for (auto [i, sum] : llvm::enumerate(sums))
      emit(i / strips, tile.strips[i % strips], sum);
    return;
  }
  if (!spill)
    spill = b.scratch(tiling.pixels * (tiling.panelWidth + lanes),
                      stencil.getAccumulatorType());
  for (auto [i, sum] : llvm::enumerate(sums))
    b.store(sum, spill, i * lanes);
  for (int64_t i = 0; i < strips; ++i)
    b.loop(0, tiling.pixels, [&](Index pixel) {
      Strip strip = tile.strips[i];
      emit(pixel, strip,
           b.load(spill, (pixel * strips + i) * lanes, strip.lanes));
    });
}

void TileEmitter::emitTask(const Index &task) {
  SmallVector<Index> at = b.split(task, schedule.tasks);
  tile.batch = at[0];
  outputRow = at[1];
  const Axis &z = stencil.z;
  Index item = b.divide(tile.batch, z.outputs);
  plane = z.outputs == 1
              ? item * z.size
              : item * (z.size - z.outputs * z.stride) + tile.batch * z.stride;

  const Axis &y = stencil.y;
  auto countRowsBefore = [&](int64_t input) {
    Index distance = Index(input - y.shift) - outputRow * y.stride;
    return b.divide(b.max(distance, 0) + (y.dilation - 1), y.dilation);
  };
  firstRow = y.getInteriorBegin() > 0 ? countRowsBefore(y.begin) : 0;
  endRow = y.getInteriorEnd() < y.outputs
               ? b.min(countRowsBefore(y.end), y.taps)
               : y.taps;

  if (stencil.widensInput)
    widenInput(at[2]);

  // A contraction keeps a panel's weights in the cache while it goes through
  // the pixels. A window has few weights, and reads its input in order.
  if (stencil.kind == Stencil::Contraction)
    return forEachPanel(at[3], [&] {
      forEachTile(at[2], [&](Index column, std::optional<int64_t> edge) {
        emitTile(column, edge);
      });
    });
  forEachTile(at[2], [&](Index column, std::optional<int64_t> edge) {
    forEachPanel(at[3], [&] { emitTile(column, edge); });
  });
}

void launchTiles(const CallSite &site, Layer &layer, TiledKernel kernel,
                 RowBuilder buildRow) {
  const Stencil &stencil = *layer.stencil;
  Values tensors = {stencil.getInput()};
  if (kernel.weights)
    tensors.push_back(kernel.weights);
  tensors.append(kernel.parameters);
  if (!kernel.floatCorrections.empty()) {
    double initial = cast<FloatAttr>(stencil.initial).getValueAsDouble();
    ElementsAttr starts = makeFloatConstant(
        RankedTensorType::get(stencil.filters, stencil.getAccumulatorType()),
        [&](int64_t i) { return initial + kernel.floatCorrections[i]; });
    tensors.push_back(
        arith::ConstantOp::create(site.b, cast<TypedAttr>(starts)));
  }
  takeBias(layer, kernel.corrections);
  if (!kernel.corrections.empty()) {
    int64_t initial = cast<IntegerAttr>(stencil.initial).getInt();
    ElementsAttr starts = makeIntConstant(
        RankedTensorType::get(stencil.filters, stencil.getAccumulatorType()),
        [&](int64_t i) { return initial + kernel.corrections[i]; });
    tensors.push_back(
        arith::ConstantOp::create(site.b, cast<TypedAttr>(starts)));
  }

  Schedule schedule(stencil, kernel.tiling);
  launch(site, layer,
         {kernel.name, stencil.getShape(),
          ShapedType::getNumElements(schedule.tasks), tensors},
         [&](KernelBuilder &b, FormulaEmitter &formula, KernelInputs &inputs,
             const Index &task) {
           TileEmitter(b, formula, layer, kernel, schedule, inputs.buffers,
                       buildRow)
               .emitTask(task);
         });
}

} // namespace mlir::tosa_opt::codegen
