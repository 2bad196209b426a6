//===- Driver.cpp - What the two compilers share --------------------------===//

#include "Driver.h"

#include "tosa-opt/Conversion/TosaToLinalg.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Target/TFLite/Import.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

int runCompiler(int argc, char **argv,
                function_ref<void(OpPassManager &)> addPasses) {
  llvm::cl::opt<std::string> path(llvm::cl::Positional, llvm::cl::Required,
                                  llvm::cl::desc("<.tflite or .mlir>"));
  llvm::cl::opt<bool> toLinalg("linalg", llvm::cl::desc("Go on to Linalg"));
  llvm::cl::ParseCommandLineOptions(argc, argv);

  std::string error;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(path, &error);
  if (!file) {
    llvm::errs() << error << "\n";
    return 1;
  }
  DialectRegistry registry;
  tosa_opt::registerDialects(registry);
  MLIRContext context(registry);
  OwningOpRef<ModuleOp> module =
      tosa_opt::tflite::isModel(file->getBuffer())
          ? tosa_opt::tflite::importModel(std::move(file), context)
          : parseSourceString<ModuleOp>(file->getBuffer(), &context, path);
  PassManager pm(&context);
  addPasses(pm);
  if (toLinalg)
    tosa_opt::buildTosaLowerToLinalgPipeline(pm);
  if (!module || failed(pm.run(*module)))
    return 1;
  module->print(llvm::outs());
  return 0;
}
