//===- InlineConstants.cpp - Resources as dense attributes ----------------===//

#include "tosa-opt/Transforms/InlineConstants.h"

#include "Support/Constants.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"

namespace mlir::tosa_opt {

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
struct InlineConstantsPass : PassWrapper<InlineConstantsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InlineConstantsPass)

  StringRef getArgument() const override { return "tosa-inline-constants"; }
  StringRef getDescription() const override {
    return "Copy each dense_resource into a dense attribute, for tools that "
           "need one";
  }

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

std::unique_ptr<Pass> createInlineConstantsPass() {
  return std::make_unique<InlineConstantsPass>();
}

void registerInlineConstantsPass() { registerPass(createInlineConstantsPass); }

} // namespace mlir::tosa_opt
