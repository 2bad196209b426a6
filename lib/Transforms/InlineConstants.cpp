//===- InlineConstants.cpp - Resources as dense attributes ----------------===//

#include "tosa-opt/Transforms/InlineConstants.h"

#include "Support/Constants.h"

#include "mlir/Pass/PassRegistry.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_INLINECONSTANTSPASS
#include "tosa-opt/Transforms/Passes.h.inc"

static ElementsAttr makeInline(ElementsAttr resource) {
  ConstantBytes source = *ConstantBytes::get(resource);
  if (prefersResource(source.getType()))
    return DenseElementsAttr::getFromRawBuffer(source.getType(),
                                               source.getBytes());
  return makeConstant(source.getType(), [&](MutableArrayRef<char> bytes) {
    llvm::copy(source.getBytes(), bytes.begin());
  });
}

namespace {
struct InlineConstantsPass
    : impl::InlineConstantsPassBase<InlineConstantsPass> {
  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      for (NamedAttribute attr : op->getAttrDictionary()) {
        auto resource = dyn_cast<DenseResourceElementsAttr>(attr.getValue());
        if (resource && isReadable(resource)) {
          op->setAttr(attr.getName(), makeInline(resource));
        } else if (resource) {
          emitError(op->getLoc(), "the data of this constant cannot be read");
          signalPassFailure();
        }
      }
    });
  }
};
} // namespace

void registerInlineConstantsPass() { registerPass(createInlineConstantsPass); }

} // namespace mlir::tosa_opt
