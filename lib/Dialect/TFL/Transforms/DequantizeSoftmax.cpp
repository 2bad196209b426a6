//===- DequantizeSoftmax.cpp - Softmax in float ---------------------------===//

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_DEQUANTIZETFLSOFTMAXPASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

static void dequantizeSoftmax(SoftmaxOp op) {
  TensorType from = op.getInput().getType(), to = op.getType();
  if (!isa<quant::UniformQuantizedType>(from.getElementType()) ||
      !isa<quant::UniformQuantizedType>(to.getElementType()))
    return;
  IRRewriter rewriter(op);
  Type real = rewriter.getF32Type();
  Value input = DequantizeOp::create(rewriter, op.getLoc(), from.clone(real),
                                     op.getInput());
  Value softmax = SoftmaxOp::create(rewriter, op.getLoc(), to.clone(real),
                                    input, op.getBetaAttr());
  rewriter.replaceOpWithNewOp<QuantizeOp>(op, to, softmax, TypeAttr::get(to));
}

namespace {
struct DequantizeSoftmaxPass
    : impl::DequantizeTFLSoftmaxPassBase<DequantizeSoftmaxPass> {
  void runOnOperation() override { getOperation()->walk(dequantizeSoftmax); }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
