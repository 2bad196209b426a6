//===- PlanArena.cpp - Temporary buffers in one arena ---------------------===//

#include "CodeGen/Passes.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUPLANARENAPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

namespace {
/// An allocation that is live at the times from `first` to `last`.
struct Buffer {
  memref::AllocOp alloc;
  /// The time of `alloc` itself, which breaks ties.
  int64_t number;
  int64_t size;
  int64_t first;
  int64_t last;
  std::optional<int64_t> offset = std::nullopt;
};

/// The times at which an op, with all that is nested in it, starts and ends.
using Timeline = DenseMap<Operation *, std::pair<int64_t, int64_t>>;
} // namespace

static Timeline getTimeline(func::FuncOp function) {
  Timeline timeline;
  int64_t now = 0;
  function->walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isBeforeAllRegions())
      timeline[op].first = ++now;
    if (stage.isAfterAllRegions())
      timeline[op].second = now;
  });
  return timeline;
}

/// The lifetime of `alloc`, unless it may outlive its block. A use inside a
/// nested loop or branch lasts as long as that whole op.
static std::optional<Buffer> analyze(memref::AllocOp alloc,
                                     const Timeline &timeline) {
  MemRefType type = alloc.getType();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity())
    return std::nullopt;
  Type element = type.getElementType();
  int64_t bytes = type.getNumElements() *
                  (element.isIndex() ? 8 : getElementBytes(element));
  Buffer buffer{alloc, timeline.at(alloc).first,
                int64_t(llvm::alignTo(bytes, kBufferAlignment)),
                std::numeric_limits<int64_t>::max(), 0};

  SetVector<Value> aliases;
  aliases.insert(alloc);
  for (size_t i = 0; i < aliases.size(); ++i) {
    for (Operation *user : aliases[i].getUsers()) {
      Operation *holder = alloc->getBlock()->findAncestorOpInBlock(*user);
      if (!holder || holder->hasTrait<OpTrait::IsTerminator>())
        return std::nullopt;
      // Any buffer that comes out of a user may be this one.
      for (Value result : holder->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          aliases.insert(result);
      auto [start, end] = timeline.at(holder);
      if (!isa<ViewLikeOpInterface>(holder))
        buffer.first = std::min(buffer.first, start);
      buffer.last = std::max(buffer.last, end);
    }
  }
  buffer.first = std::min(buffer.first, buffer.last);
  return buffer;
}

/// Puts each buffer, largest first, at the lowest offset that is free for its
/// whole life. Returns the size of the arena.
static int64_t assignOffsets(MutableArrayRef<Buffer> buffers) {
  // A buffer that meets more goes on top, so that time stays linear.
  constexpr ptrdiff_t kMaxNeighbours = 2048;
  llvm::sort(buffers, [](const Buffer &lhs, const Buffer &rhs) {
    return std::tie(lhs.first, lhs.number) < std::tie(rhs.first, rhs.number);
  });
  // For each buffer, the nearest earlier one that outlasts it, or -1.
  std::vector<ptrdiff_t> outlasting;
  std::vector<int64_t> ends;
  for (const Buffer &buffer : buffers) {
    ptrdiff_t i = ptrdiff_t(outlasting.size()) - 1;
    while (i >= 0 && buffers[i].last <= buffer.last)
      i = outlasting[i];
    outlasting.push_back(i);
    ends.push_back(buffer.last);
  }
  llvm::sort(ends);
  auto bySize = llvm::to_vector(llvm::make_pointer_range(buffers));
  llvm::sort(bySize, [](Buffer *lhs, Buffer *rhs) {
    return std::tie(rhs->size, lhs) < std::tie(lhs->size, rhs);
  });

  int64_t total = 0;
  std::vector<std::pair<int64_t, int64_t>> taken;
  for (Buffer *buffer : bySize) {
    ptrdiff_t started =
        llvm::partition_point(
            buffers,
            [&](const Buffer &other) { return other.first <= buffer->last; }) -
        buffers.begin();
    ptrdiff_t ended = llvm::lower_bound(ends, buffer->first) - ends.begin();
    bool isCrowded = started - ended > kMaxNeighbours;
    taken.assign({{0, isCrowded ? total : 0}});
    for (ptrdiff_t i = isCrowded ? -1 : started - 1; i >= 0;) {
      const Buffer &other = buffers[i];
      bool meets = other.last >= buffer->first;
      if (meets && other.offset)
        taken.emplace_back(*other.offset, *other.offset + other.size);
      i = meets ? i - 1 : outlasting[i];
    }
    llvm::sort(taken);
    int64_t offset = 0;
    for (auto [begin, end] : taken) {
      if (offset + buffer->size <= begin)
        break;
      offset = std::max(offset, end);
    }
    buffer->offset = offset;
    total = std::max(total, offset + buffer->size);
  }
  return total;
}

/// Returns the size of the arena.
static int64_t planArena(func::FuncOp function, SymbolTable &symbols) {
  SmallVector<memref::AllocOp> allocs;
  function.walk([&](memref::AllocOp alloc) { allocs.push_back(alloc); });
  if (allocs.empty())
    return 0;
  Timeline timeline = getTimeline(function);
  SmallVector<Buffer> buffers;
  for (memref::AllocOp alloc : allocs)
    if (std::optional<Buffer> buffer = analyze(alloc, timeline))
      buffers.push_back(*buffer);
  if (buffers.empty())
    return 0;

  IRRewriter b(function.getContext());
  Location loc = function.getLoc();
  auto type = MemRefType::get({assignOffsets(buffers)}, b.getI8Type());
  auto global = memref::GlobalOp::create(
      b, loc, "arena", b.getStringAttr("private"), type, b.getUnitAttr(),
      /*constant=*/false, b.getI64IntegerAttr(kBufferAlignment));
  global->setAttr(kArenaAttr, b.getUnitAttr());
  StringAttr name = symbols.insert(global);
  b.setInsertionPointToStart(&function.front());
  Value arena = memref::GetGlobalOp::create(b, loc, type, name);
  for (Buffer &buffer : buffers) {
    b.setInsertionPoint(buffer.alloc);
    Value offset = arith::ConstantIndexOp::create(b, loc, *buffer.offset);
    b.replaceOpWithNewOp<memref::ViewOp>(buffer.alloc, buffer.alloc.getType(),
                                         arena, offset, ValueRange());
  }
  return type.getNumElements();
}

namespace {
struct CPUPlanArenaPass : impl::CPUPlanArenaPassBase<CPUPlanArenaPass> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    int64_t bytes = 0;
    for (auto function : getOperation().getOps<func::FuncOp>())
      bytes += planArena(function, symbols);
    getOperation()->setAttr(kArenaBytesAttr,
                            Builder(&getContext()).getI64IntegerAttr(bytes));
  }
};
} // namespace

} // namespace mlir::tosa_opt
