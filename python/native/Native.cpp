//===- Native.cpp - The module tosa_opt._native ---------------------------===//

#include "Module.h"

#include "Driver/Tools.h"

#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <sys/random.h>

namespace mlir::tosa_opt::python {

/// Runs one of the programs. The process must end afterwards.
static int runTool(const std::string &tool,
                   const std::vector<nb::bytes> &words) {
  std::vector<std::string> arguments = {"tosa-" + tool};
  for (const nb::bytes &word : words)
    arguments.emplace_back(word.c_str(), word.size());
  std::vector<char *> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string &argument : arguments)
    pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  auto *run = tool == "opt"   ? runTosaOpt
              : tool == "run" ? runTosaRun
                              : runTosaTranslate;
  return run(static_cast<int>(arguments.size()), pointers.data());
}

} // namespace mlir::tosa_opt::python

/// The C++ library that is linked in asks for this, which only glibc 2.36 has.
extern "C" uint32_t arc4random() noexcept {
  uint32_t bits = 0;
  while (getrandom(&bits, sizeof(bits), 0) != sizeof(bits))
    continue;
  return bits;
}

NB_MODULE(_native, python) {
  using namespace mlir::tosa_opt::python;
  // Two threads must not both do this when they first compile.
  llvm::InitializeAllTargets();
  llvm::InitializeAllAsmPrinters();
  // Generated code finds its math functions and f16 conversions in the process.
  for (const char *library : {"libm.so.6", "libgcc_s.so.1"})
    llvm::sys::DynamicLibrary::LoadLibraryPermanently(library);
  nb::set_leak_warnings(false);
  python.attr("version") = TOSA_OPT_VERSION;
  python.def("run_tool", runTool);
  bindModule(python);
  bindRunner(python);
  bindAccuracy(python);
}
