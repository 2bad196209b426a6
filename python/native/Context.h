//===- Context.h - Diagnostics as Python sees them --------------*- C++ -*-===//

#ifndef TOSA_OPT_PYTHON_NATIVE_CONTEXT_H
#define TOSA_OPT_PYTHON_NATIVE_CONTEXT_H

#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Error.h"

#include <nanobind/nanobind.h>

#include <exception>
#include <map>
#include <mutex>

namespace mlir::tosa_opt::python {

namespace nb = nanobind;

/// Keywords of the pipeline, with their values as on a command line.
using Keywords = std::map<std::string, std::string>;

/// A model's names may be any bytes.
nb::str toPython(StringRef text);

/// The MLIR context of one model. It prints nothing, and serves one thread at a
/// time.
class Context {
public:
  Context();

  /// Runs `work` without the GIL. Its warnings become Python's, and a failure
  /// raises tosa_opt.Error.
  void run(function_ref<LogicalResult()> work);
  /// For `work`: runs `callback` with the GIL. Once one has raised, no other
  /// runs, and `run` raises that.
  LogicalResult callPython(function_ref<void()> callback);
  /// For `work`: makes an error a diagnostic.
  LogicalResult check(llvm::Error error);
  /// For `work`: sets `options`, and has them tell this of each refusal.
  LogicalResult configure(TFLToTosaPipelineOptions &options,
                          const Keywords &keywords);

  MLIRContext mlir;

private:
  struct Messages {
    std::vector<std::string> errors, warnings;
    std::vector<Refusal> refusals;
    std::exception_ptr raised;
  };
  static void report(const Messages &messages, bool hasFailed);

  std::mutex mutex;
  Messages messages;
};

} // namespace mlir::tosa_opt::python

#endif // TOSA_OPT_PYTHON_NATIVE_CONTEXT_H
