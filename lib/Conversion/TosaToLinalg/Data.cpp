//===- Data.cpp - Constants, and ops that rearrange data ------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Support/Constants.h"

namespace mlir::tosa_opt {

static Value lowerConst(LinalgBuilder &b, tosa::ConstOp op,
                        tosa::ConstOp::Adaptor /*adaptor*/) {
  ElementsAttr values = convertToStorage(op.getValues());
  return values ? b.constant(cast<TypedAttr>(values)) : Value();
}

static Value lowerTranspose(LinalgBuilder &b, tosa::TransposeOp op,
                            tosa::TransposeOp::Adaptor adaptor) {
  return b.transpose(adaptor.getInput1(),
                     llvm::to_vector_of<int64_t>(op.getPerms()));
}

static Value lowerReverse(LinalgBuilder &b, tosa::ReverseOp op,
                          tosa::ReverseOp::Adaptor adaptor) {
  return b.reverse(adaptor.getInput1(), int64_t{op.getAxis()});
}

void populateDataLowerings(Lowerings &lowerings) {
  lowerings.add(lowerConst);
  lowerings.add(lowerReverse);
  lowerings.add(lowerTranspose);
}

} // namespace mlir::tosa_opt
