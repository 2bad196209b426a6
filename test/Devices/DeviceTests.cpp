//===- DeviceTests.cpp - Devices that a compiler registers ----------------===//

#include "tosa-opt/Devices/Device.h"
#include "tosa-opt/Devices/Passes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

#include <gtest/gtest.h>

using namespace mlir;
using namespace mlir::tosa_opt;

static LogicalResult squareToMul(tfl::SquareOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<tfl::MulOp>(
      op, op->getResultTypes(), ValueRange{op.getInput(), op.getInput()});
  return success();
}

template <typename From, typename To>
static LogicalResult rename(From op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<To>(op, op.getType(), op.getInput());
  return success();
}

namespace {
struct Multiplier : Device {
  std::string findProblem(Operation *op) const override {
    return isa<tfl::MulOp, tfl::ReshapeOp>(op) ? "" : "it is no product";
  }
  void populateRewrites(RewritePatternSet &patterns) const override {
    patterns.add(squareToMul);
    // These two undo each other.
    patterns.add(rename<tfl::SinOp, tfl::CosOp>);
    patterns.add(rename<tfl::CosOp, tfl::SinOp>);
    EXPECT_TRUE(
        succeeded(populateNamedRewrite("squeeze-to-reshape", patterns)));
    EXPECT_TRUE(failed(populateNamedRewrite("squeeze", patterns)));
  }
};

struct RegisteredDevice : testing::Test {
  /// Transforms a model, and gives the names of its ops and the diagnostics.
  std::string transform(const std::string &target) {
    registerDialects(registry);
    MLIRContext context(registry, MLIRContext::Threading::DISABLED);
    std::string log;
    ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
      log += diagnostic.str() + ";";
    });
    auto module = parseSourceString<ModuleOp>(R"(
      func.func @main(%x: tensor<1xf32>) -> tensor<f32> {
        %0 = "tfl.square"(%x) : (tensor<1xf32>) -> tensor<1xf32>
        %1 = "tfl.sin"(%0) : (tensor<1xf32>) -> tensor<1xf32>
        %2 = "tfl.squeeze"(%1) : (tensor<1xf32>) -> tensor<f32>
        return %2 : tensor<f32>
      })",
                                              &context);
    PassManager manager(&context);
    manager.addPass(createTransformForTargetPass({target}));
    if (succeeded(manager.run(*module)))
      module->walk([&](tfl::BuiltinOpInterface op) {
        log += " " + op->getName().stripDialect().str();
      });
    return log;
  }

  DialectRegistry registry;
};
} // namespace

TEST_F(RegisteredDevice, AppliesTheRewritesThatHelp) {
  registerDevice(registry, "npu", std::make_shared<Multiplier>());
  EXPECT_EQ(
      transform("npu"),
      "target 'npu' cannot run SIN: it is no product;"
      "target 'npu' runs 2 of 3 operators, with 0 multiply-accumulates on "
      "the device and 0 off it; mul sin reshape");
}

TEST_F(RegisteredDevice, ReplacesABuiltInOne) {
  EXPECT_EQ(transform("gpu"), " square sin squeeze");
  registerDevice(registry, "gpu", std::make_shared<Multiplier>());
  EXPECT_TRUE(StringRef(transform("gpu")).ends_with(" mul sin reshape"));
}

TEST_F(RegisteredDevice, IsAmongTheKnownOnes) {
  auto target = std::make_shared<Multiplier>();
  registerDevice(registry, "dsp", target);
  registerDevice(registry, "npu", target);
  EXPECT_TRUE(StringRef(transform("tpu"))
                  .ends_with("are cpu, dsp, ethos-u55, ethos-u65, ethos-u85, "
                             "gpu, npu, tosa-fp, tosa-int, vgf;"));
}

/// Runs the pipeline on a model with an op that TOSA lacks and a float one, and
/// gives the refusals that it is told of, and then the number of diagnostics.
static std::string collectRefusals(StringRef target, bool allowUnconverted) {
  DialectRegistry registry;
  registerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  int diagnostics = 0;
  ScopedDiagnosticHandler handler(&context,
                                  [&](Diagnostic &) { ++diagnostics; });
  auto module = parseSourceString<ModuleOp>(R"(
    func.func @main(%x: tensor<2xf32>) -> tensor<?x1xi32> {
      %0 = "tfl.sin"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("m.mlir":3:4)
      %1 = "tfl.where"(%0) : (tensor<2xf32>) -> tensor<?x1xi32>
          loc(fused<"WHERE, operator 1">["hits"])
      return %1 : tensor<?x1xi32>
    })",
                                            &context);
  std::string log;
  TFLToTosaPipelineOptions options;
  options.target = target.str();
  options.allowUnconverted = allowUnconverted;
  options.onRefusal = [&](const Refusal &refusal) {
    EXPECT_EQ(refusal.op->getName().getStringRef(), refusal.name);
    log += refusal.name + "|" + refusal.place + "|" + refusal.tensor + "|" +
           refusal.reason.substr(0, 17) + ";";
  };
  PassManager manager(&context);
  buildTFLToTosaPipeline(manager, options);
  EXPECT_EQ(succeeded(manager.run(*module)), allowUnconverted);
  return log + std::to_string(diagnostics);
}

TEST(Refusals, ComeAsDataWithOrWithoutAnError) {
  std::string where = "tfl.where|WHERE, operator 1|hits|the shape of its ;";
  EXPECT_EQ(collectRefusals("", /*allowUnconverted=*/false), where + "1");
  EXPECT_EQ(collectRefusals("", /*allowUnconverted=*/true), where + "0");
}

TEST(Refusals, OfADeviceComeInTheSameWay) {
  EXPECT_EQ(collectRefusals("tosa-int", /*allowUnconverted=*/false),
            "tfl.sin|m.mlir:3:4||it needs tosa.sin;"
            "tfl.where|WHERE, operator 1|hits|the shape of its ;3");
}
