//===- DeviceTests.cpp - Devices that a compiler registers ----------------===//

#include "tosa-opt/Devices/Device.h"
#include "tosa-opt/Devices/Passes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/InitAll.h"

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
                  .ends_with("are cpu, dsp, gpu, npu, tosa-fp, tosa-int;"));
}
