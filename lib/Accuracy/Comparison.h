//===- Comparison.h - The error of each layer of a model --------*- C++ -*-===//

#ifndef TOSA_OPT_ACCURACY_COMPARISON_H
#define TOSA_OPT_ACCURACY_COMPARISON_H

#include "Accuracy/Matching.h"
#include "Accuracy/Probe.h"

#include "llvm/Support/JSON.h"

namespace mlir::tosa_opt::accuracy {

/// Runs each layer of a candidate on the tensors that the reference computed.
class Isolation {
public:
  Isolation(func::FuncOp reference, func::FuncOp candidate,
            const Matching &matching, Runtime &runtime);

  /// The candidate's inputs, followed by the reference's result of each layer
  /// that another reads, in the candidate's types.
  llvm::Expected<Arrays> getArguments(ArrayRef<Array> inputs,
                                      ArrayRef<Array> expected) const;
  /// The result of each layer.
  llvm::Expected<Arrays> run(ArrayRef<Array> arguments) {
    return probe.run(arguments);
  }

  /// A model of one layer, and the index of each of its inputs among those.
  std::pair<OwningOpRef<ModuleOp>, SmallVector<size_t>>
  extract(size_t layer) const;

private:
  func::FuncOp reference, candidate;
  Matching matching;
  Taps taps;
  Probe probe;
};

/// The runtimes of a comparison. The candidate needs two, each with its state.
struct Runtimes {
  std::unique_ptr<Runtime> reference, candidate, isolated;
};

/// Compares one signature in two versions of a model, which must outlive this.
class Comparison {
public:
  Comparison(func::FuncOp reference, func::FuncOp candidate,
             const Matching &matching, const Runtimes &runtimes);

  /// Runs both on inputs of the reference's types.
  llvm::Error add(ArrayRef<Array> inputs);

  /// The report that docs/accuracy.md describes. A layer differs if an integer
  /// result does, or if its own relative error is above `tolerance`.
  static llvm::json::Object report(ArrayRef<const Comparison *> signatures,
                                   double tolerance = 1e-4);

  /// Writes a layer as a model in `folder`, with its inputs from the sample on
  /// which it did worst, and the result of each side.
  llvm::Error saveLayer(size_t index, StringRef folder);

private:
  struct Layer {
    /// From the reference, in the whole model and alone; and between the two.
    Difference total, own, inherited;
    double worstError = -1;
    Arrays worstSample;
  };

  /// What the reference gives for one sample, and what each layer does alone.
  struct Run {
    Arrays expected, arguments, alone;
  };

  llvm::Error runAlone(ArrayRef<Array> inputs, Run &run);
  llvm::json::Object describeLayer(size_t index, double tolerance) const;

  func::FuncOp reference;
  Matching matching;
  /// Whether the candidate has integers for some of the reference's floats.
  bool isQuantized;
  Probe referenceProbe, candidateProbe;
  Isolation isolation;
  std::vector<Layer> layers;
  std::vector<Difference> outputs;
  int64_t samples = 0;
};

} // namespace mlir::tosa_opt::accuracy

#endif // TOSA_OPT_ACCURACY_COMPARISON_H
