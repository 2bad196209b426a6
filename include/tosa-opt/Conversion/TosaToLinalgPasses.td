//===- TosaToLinalgPasses.td - From TOSA to Linalg ---------*- tablegen -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALGPASSES_TD
#define TOSA_OPT_CONVERSION_TOSATOLINALGPASSES_TD

include "tosa-opt/Conversion/PassBase.td"

def ConvertToLinalgPass : PassWithOptions<"tosa-convert-to-linalg",
    "WithLoweringOptions", "::mlir::ModuleOp"> {
  let summary = "Convert every TOSA op on tensors (the main step of "
                "tosa-lower-to-linalg)";
  let constructor = "std::make_unique<ConvertPass>()";
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect", "::mlir::ml_program::MLProgramDialect",
    "::mlir::scf::SCFDialect", "::mlir::tensor::TensorDialect"
  ];
}

#endif // TOSA_OPT_CONVERSION_TOSATOLINALGPASSES_TD
