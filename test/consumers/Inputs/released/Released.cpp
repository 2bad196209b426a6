//===- Released.cpp - A program of released names -------------------------===//

#include "tosa-opt/Converter/Convert.h"
#include "tosa-opt/Converter/Passes.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"
#include "tosa-opt/Targeting/Passes.h"
#include "tosa-opt/Targeting/Target.h"
#include "tosa-opt/Transforms/InlineConstants.h"

using namespace mlir;

namespace mlir::tosa_opt {
class Target;
} // namespace mlir::tosa_opt

namespace {
struct Npu : tosa_opt::Target {
  std::string findProblem(Operation *) const override { return ""; }
  Problems findProblems(ModuleOp module) const override {
    return Target::findProblems(module);
  }
};
} // namespace

int main() {
  DialectRegistry registry;
  tosa_opt::registerDialects(registry);
  tosa_opt::registerTarget(registry, "npu", std::make_shared<Npu>());
  tosa_opt::registerPasses();
  tosa_opt::registerInlineConstantsPass();
  MLIRContext context(registry);
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));

  tosa_opt::TFLToTosaPipelineOptions options;
  options.target = "npu";
  options.allowUnconverted = true;
  options.rounding = tosa_opt::RescaleRounding::Single;
  PassManager pm(&context);
  pm.addPass(tosa_opt::createTransformForTargetPass({"npu"}));
  pm.addPass(
      tosa_opt::createLegalizeTFLPass({options.rounding, true, {}, {}, {}}));
  tosa_opt::buildTFLToTosaPipeline(pm, options);
  pm.addPass(tosa_opt::createInlineConstantsPass());
  return failed(parsePassPipeline("tosa-linalg-to-cpu-pipeline", pm)) ||
         failed(pm.run(*module));
}
