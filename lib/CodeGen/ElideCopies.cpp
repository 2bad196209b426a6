//===- ElideCopies.cpp - Work on buffers in place -------------------------===//

#include "CodeGen/ElideCopies.h"

#include "CodeGen/Kernels/Names.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <deque>

namespace mlir::tosa_opt {

static bool isDense(Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  return type && type.getLayout().isIdentity();
}

namespace {
/// An allocation, an argument or a global, with all its views.
struct Buffer {
  Value root;
  /// The time from which `root` is there.
  int64_t birth = 0;
  /// The times of the ops that use it, rising.
  SmallVector<int64_t> uses = {};
  /// Whether a value that is no view of it may stand for it.
  bool escapes = false;
  /// The buffer that has taken its place.
  Buffer *heir = nullptr;

  Buffer &resolve() { return heir ? heir->resolve() : *this; }
  bool isLocalTo(Block *block) const {
    auto alloc = root.getDefiningOp<memref::AllocOp>();
    return alloc && alloc->getBlock() == block;
  }
};

/// A copy of one whole buffer to another.
struct Copy {
  Operation *op;
  int64_t time;
  Buffer *from, *to;
};

class Elider {
public:
  Elider(func::FuncOp function, unsigned results)
      : function(function), firstResult(function.getNumArguments() - results) {
    for (BlockArgument argument : function.getArguments())
      views[argument] = &buffers.emplace_back(Buffer{argument});
    int64_t time = 0;
    function.getBody().walk<WalkOrder::PreOrder>(
        [&](Operation *op) { note(op, ++time); });
  }

  void run();

private:
  void note(Operation *op, int64_t time);
  Buffer *findWhole(Value view) const;
  bool isResult(const Buffer &buffer) const {
    auto argument = dyn_cast<BlockArgument>(buffer.root);
    return argument && argument.getArgNumber() >= firstResult;
  }
  void
  forEachCopy(function_ref<void(const Copy &, Buffer &from, Buffer &to)> visit);
  void replace(Buffer &allocation, Buffer &other);
  void allowOneBuffer(const Copy &copy, Buffer &from, Buffer &to);

  func::FuncOp function;
  unsigned firstResult;
  std::deque<Buffer> buffers;
  DenseMap<Value, Buffer *> views;
  DenseMap<Attribute, Buffer *> globals;
  SmallVector<Copy> copies;
  SmallVector<int64_t> inPlace;
};
} // namespace

Buffer *Elider::findWhole(Value view) const {
  Buffer *buffer = views.lookup(view);
  if (!buffer || !isDense(view) || !isDense(buffer->root))
    return nullptr;
  auto own = cast<MemRefType>(view.getType()),
       whole = cast<MemRefType>(buffer->root.getType());
  return own.hasStaticShape() && whole.hasStaticShape() &&
                 own.getElementType() == whole.getElementType() &&
                 own.getNumElements() == whole.getNumElements()
             ? buffer
             : nullptr;
}

void Elider::note(Operation *op, int64_t time) {
  if (auto view = dyn_cast<ViewLikeOpInterface>(op)) {
    Buffer *buffer = views.lookup(view.getViewSource());
    views[op->getResult(0)] = buffer;
    return;
  }
  if (auto global = dyn_cast<memref::GetGlobalOp>(op)) {
    Buffer *&buffer = globals[global.getNameAttr()];
    views[global] = buffer =
        buffer ? buffer : &buffers.emplace_back(Buffer{global});
    return;
  }
  if (auto alloc = dyn_cast<memref::AllocOp>(op))
    views[alloc] = &buffers.emplace_back(Buffer{alloc, time});
  bool passesOn =
      op->hasTrait<OpTrait::IsTerminator>() ||
      isa<memref::ExtractAlignedPointerAsIndexOp>(op) ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>) ||
      isa<LoopLikeOpInterface>(op);
  for (Value operand : op->getOperands())
    if (Buffer *buffer = views.lookup(operand)) {
      buffer->uses.push_back(time);
      buffer->escapes |= passesOn;
    }
  if (!isa<memref::CopyOp, linalg::CopyOp>(op) ||
      op->getOperand(0).getType() != op->getOperand(1).getType())
    return;
  if (Buffer *from = findWhole(op->getOperand(0)),
      *to = findWhole(op->getOperand(1));
      from && to)
    copies.push_back({op, time, from, to});
}

void Elider::forEachCopy(
    function_ref<void(const Copy &, Buffer &, Buffer &)> visit) {
  for (const Copy &copy : copies)
    if (Buffer &from = copy.from->resolve(), &to = copy.to->resolve();
        &from != &to && !from.escapes && !to.escapes)
      visit(copy, from, to);
}

/// `other` must be there before `allocation`.
void Elider::replace(Buffer &allocation, Buffer &other) {
  auto type = cast<MemRefType>(allocation.root.getType());
  IRRewriter b(allocation.root.getDefiningOp());
  Value whole = other.root;
  if (auto global = whole.getDefiningOp<memref::GetGlobalOp>())
    whole = b.clone(*global)->getResult(0);
  if (whole.getType() != type)
    whole = memref::ReinterpretCastOp::create(b, whole.getLoc(), type, whole,
                                              /*offset=*/0, type.getShape(),
                                              computeStrides(type.getShape()));
  b.replaceOp(allocation.root.getDefiningOp(), whole);
  allocation.heir = &other;
}

void Elider::allowOneBuffer(const Copy &copy, Buffer &from, Buffer &to) {
  auto argument = dyn_cast<BlockArgument>(from.root);
  if (!argument || isResult(from) || from.uses.size() != 1 || !isResult(to) ||
      to.uses.front() != copy.time || copy.op->getParentOp() != function)
    return;
  ImplicitLocOpBuilder b(copy.op->getLoc(), copy.op);
  Value source = memref::ExtractAlignedPointerAsIndexOp::create(b, from.root);
  Value target = memref::ExtractAlignedPointerAsIndexOp::create(b, to.root);
  auto branch = scf::IfOp::create(
      b, arith::CmpIOp::create(b, arith::CmpIPredicate::ne, source, target),
      /*withElseRegion=*/false);
  copy.op->moveBefore(branch.thenYield());
  inPlace[cast<BlockArgument>(to.root).getArgNumber() - firstResult] =
      argument.getArgNumber();
}

void Elider::run() {
  // The copy is the end of one allocation and the start of another.
  forEachCopy([&](const Copy &copy, Buffer &from, Buffer &to) {
    Block *block = copy.op->getBlock();
    if (!from.isLocalTo(block) || !to.isLocalTo(block) ||
        from.uses.back() != copy.time || to.uses.front() != copy.time ||
        from.birth > to.birth)
      return;
    from.uses.append(to.uses);
    replace(to, from);
  });

  // An allocation starts as a copy of a buffer, and ends by going back to it.
  DenseMap<Buffer *, const Copy *> starts;
  forEachCopy([&](const Copy &copy, Buffer &from, Buffer &to) {
    Block *block = copy.op->getBlock();
    if (to.isLocalTo(block) && to.uses.front() == copy.time)
      starts[&to] = &copy;
    const Copy *start = starts.lookup(&from);
    if (start && start->op->getBlock() == block &&
        &start->from->resolve() == &to && from.uses.back() == copy.time &&
        *llvm::upper_bound(to.uses, start->time) == copy.time &&
        to.birth < from.birth)
      replace(from, to);
  });

  // The producer of a result writes it itself.
  forEachCopy([&](const Copy &copy, Buffer &from, Buffer &to) {
    if (!isResult(to) || to.uses.size() != 1 ||
        !from.isLocalTo(&function.front()) ||
        copy.op->getParentOp() != function)
      return;
    to.uses = from.uses;
    replace(from, to);
  });

  inPlace.assign(function.getNumArguments() - firstResult, -1);
  forEachCopy([&](const Copy &copy, Buffer &from, Buffer &to) {
    allowOneBuffer(copy, from, to);
  });
  if (llvm::any_of(inPlace, [](int64_t argument) { return argument >= 0; }))
    function->setAttr(kInPlaceAttr,
                      Builder(function).getDenseI64ArrayAttr(inPlace));
  for (const Copy &copy : copies)
    if (&copy.from->resolve() == &copy.to->resolve())
      copy.op->erase();
}

void elideCopies(func::FuncOp function, unsigned results) {
  Elider(function, results).run();
  // A strided `memref.copy` would need MLIR's run-time library.
  function.walk([](memref::CopyOp copy) {
    if (isDense(copy.getSource()) && isDense(copy.getTarget()))
      return;
    OpBuilder b(copy);
    linalg::CopyOp::create(b, copy.getLoc(), copy.getSource(),
                           copy.getTarget());
    copy.erase();
  });
}

} // namespace mlir::tosa_opt
