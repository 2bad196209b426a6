//===- InlineConstants.h - Resources as dense attributes --------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_INLINECONSTANTS_H
#define TOSA_OPT_TRANSFORMS_INLINECONSTANTS_H

#include <memory>

namespace mlir {
class Pass;
} // namespace mlir

namespace mlir::tosa_opt {

/// Creates `tosa-inline-constants`, which copies each `dense_resource` into a
/// `dense` attribute.
std::unique_ptr<Pass> createInlineConstantsPass();
void registerInlineConstantsPass();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_INLINECONSTANTS_H
