//===- MixedLowering.cpp - Our patterns ahead of MLIR's -------------------===//
//
// `mixed-lowering contractions|all FILE` lowers as a compiler would that has
// MLIR's patterns built in, and adds some or all of ours.
//
//===----------------------------------------------------------------------===//

#include "tosa-opt/Conversion/TosaToLinalg.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  MLIRContext context;
  context.loadDialect<affine::AffineDialect, cf::ControlFlowDialect,
                      func::FuncDialect, linalg::LinalgDialect,
                      ml_program::MLProgramDialect, scf::SCFDialect,
                      tosa::TosaDialect>();
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(StringRef(argv[2]), &context);
  if (!module)
    return 1;

  TypeConverter converter;
  tosa::populateTosaTypeConversion(converter);
  RewritePatternSet patterns(&context);
  tosa::populateTosaToLinalgNamedConversionPatterns(converter, &patterns, {});
  tosa::populateTosaToLinalgConversionPatterns(converter, &patterns);
  tosa::populateTosaToArithConversionPatterns(&patterns);
  if (StringRef(argv[1]) == "all")
    tosa_opt::populateTosaToLinalgPatterns(converter, patterns, *module);
  else
    tosa_opt::populateTosaContractionsToLinalgPatterns(converter, patterns);

  ConversionTarget target(context);
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addIllegalDialect<tosa::TosaDialect>();
  target.addLegalOp<tosa::ConstShapeOp>();
  if (failed(applyPartialConversion(*module, target, std::move(patterns))))
    return 1;
  module->print(llvm::outs());
}
