//===- Kernels.h - A vector kernel for each layer ---------------*- C++ -*-===//
//
// The last two arguments of a kernel are the first task that it runs, and the
// end of its tasks. Tasks can run in any order, on any threads: where two write
// the same element, they write the same value.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_KERNELS_H
#define TOSA_OPT_CODEGEN_KERNELS_KERNELS_H

#include "CodeGen/Kernels/FormulaEmitter.h"
#include "CodeGen/Kernels/Fusion.h"
#include "CodeGen/Kernels/KernelTable.h"
#include "CodeGen/Kernels/Repeats.h"

namespace mlir::tosa_opt::codegen {

/// Constants that were made from a constant, by it and by numbers that say how.
/// Weights that many layers share, as in an unrolled loop, are packed once.
using Derivations = DenseMap<std::pair<Attribute, Attribute>, ElementsAttr>;

/// What earlier layers of the module leave for later ones.
struct Memory {
  Derivations derivations;
  Repeats repeats;
  /// Whether other public functions may use the same weights, with other tiles.
  bool sharesWeights = false;
};

/// Where a kernel is called, and the buffer that it writes.
struct CallSite {
  ImplicitLocOpBuilder &b;
  KernelTable &kernels;
  Memory &memory;
  const CPU &target;
  Value output;
};

struct Kernel {
  StringRef name;
  /// The loops in which the formula is evaluated.
  SmallVector<int64_t> shape;
  int64_t tasks;
  /// Tensors that it reads besides those of the formula.
  Values tensors = {};
};

/// What the body of a kernel works on.
struct KernelInputs {
  /// A flat buffer for each of the kernel's tensors.
  Values buffers;
  /// For the layer's `source`, if it has one.
  std::optional<FormulaEmitter> source;
};

/// Builds one task.
using TaskBuilder = function_ref<void(KernelBuilder &, FormulaEmitter &,
                                      KernelInputs &, Index task)>;

/// Builds `kernel`, or reuses an equal one of the module, and calls it for all
/// tasks.
void launch(const CallSite &site, const Layer &layer, const Kernel &kernel,
            TaskBuilder buildTask);

/// A vector's place in a run of elements.
struct Strip {
  int64_t offset;
  int64_t lanes;
};

/// The widest vector, of at most `lanes` lanes, that `count` elements fill.
inline int64_t fitLanes(int64_t count, int64_t lanes) {
  return std::min<int64_t>(lanes, llvm::bit_floor(uint64_t(count)));
}

/// Vectors of at most `lanes` lanes that cover `[begin, end)` and stay inside
/// `[0, end)`. The last may overlap those before it, so none needs a mask.
SmallVector<Strip> cover(int64_t begin, int64_t end, int64_t lanes);

void launchElementwise(const CallSite &site, Layer &layer);
void launchRowReduction(const CallSite &site, const Layer &layer);
void launchContraction(const CallSite &site, Layer &layer);
void launchDots(const CallSite &site, const Layer &layer);
void launchWindow(const CallSite &site, Layer &layer);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_KERNELS_H
