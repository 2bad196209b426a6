//===- SourceLocation.cpp - Locations inside a model ----------------------===//

#include "Support/SourceLocation.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt {

Location getOperatorLocation(MLIRContext *context, const Twine &place,
                             ArrayRef<StringRef> resultNames) {
  SmallVector<Location> names;
  for (StringRef name : resultNames)
    names.push_back(NameLoc::get(StringAttr::get(context, name)));
  if (names.empty())
    names.push_back(UnknownLoc::get(context));
  return FusedLoc::get(context, names, StringAttr::get(context, place));
}

StringRef getOperatorPlace(Location loc) {
  auto fused = loc->findInstanceOf<FusedLocWith<StringAttr>>();
  return fused ? fused.getMetadata().getValue() : StringRef();
}

StringRef getTensorName(Location loc, unsigned index) {
  if (auto fused = loc->findInstanceOf<FusedLocWith<StringAttr>>()) {
    if (index >= fused.getLocations().size())
      return {};
    loc = fused.getLocations()[index];
  } else if (index != 0) {
    return {};
  }
  auto name = loc->findInstanceOf<NameLoc>();
  return name ? name.getName().getValue() : StringRef();
}

Location getDerivedLocation(Location loc, StringRef suffix) {
  std::string name = (getTensorName(loc) + suffix).str();
  return getOperatorLocation(loc.getContext(), getOperatorPlace(loc), {name});
}

std::string describeSource(Location loc) {
  std::string text;
  llvm::raw_string_ostream os(text);
  StringRef place = getOperatorPlace(loc);
  llvm::printEscapedString(place, os);
  if (StringRef name = getTensorName(loc); !name.empty()) {
    os << (place.empty() ? "tensor '" : " (tensor '");
    llvm::printEscapedString(name, os);
    os << (place.empty() ? "'" : "')");
  }
  return text;
}

} // namespace mlir::tosa_opt
