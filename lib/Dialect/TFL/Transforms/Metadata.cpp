//===- Metadata.cpp - Names, notes and leftovers --------------------------===//

#include "Dialect/TFL/IR/Operands.h"
#include "Support/Boundary.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_CONVERTFUNCTIONMETADATAPASS
#define GEN_PASS_DEF_RETAINCALLONCEFUNCSPASS
#define GEN_PASS_DEF_STRIPFUNCTIONMETADATAPASS
#define GEN_PASS_DEF_STRIPMODULEMETADATAPASS
#define GEN_PASS_DEF_VERIFYFULLYCONVERTEDPASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

/// Lets `edit` change the attributes of the "inputs", then of the "outputs".
static void editSignatureAttrs(
    func::FuncOp function,
    function_ref<void(StringRef, MutableArrayRef<DictionaryAttr>)> edit) {
  SmallVector<DictionaryAttr> arguments, results;
  function.getAllArgAttrs(arguments);
  function.getAllResultAttrs(results);
  edit("inputs", arguments);
  edit("outputs", results);
  function.setAllArgAttrs(arguments);
  function.setAllResultAttrs(results);
}

static LogicalResult convertFunctionMetadata(func::FuncOp function) {
  auto lists = function->getAttrOfType<DictionaryAttr>("tf.entry_function");
  if (!lists)
    return success();
  MLIRContext *context = function.getContext();
  LogicalResult result = success();
  editSignatureAttrs(
      function, [&](StringRef key, MutableArrayRef<DictionaryAttr> tensors) {
        auto list = lists.getAs<StringAttr>(key);
        if (!list || list.empty())
          return;
        SmallVector<StringRef> names;
        list.getValue().split(names, ',');
        for (auto [i, attributes] : llvm::enumerate(tensors)) {
          // A name that holds a comma is whole only in the tensor's own
          // attribute.
          Attribute name = names.size() == tensors.size()
                               ? StringAttr::get(context, names[i].trim())
                               : attributes.get(boundary::kName);
          if (!name) {
            result = function.emitError("tf.entry_function names ")
                     << names.size() << " " << key << ", but the function has "
                     << tensors.size();
            return;
          }
          NamedAttrList named(attributes);
          named.set("ml_program.identifier", name);
          attributes = named.getDictionary(context);
        }
      });
  return result;
}

static DictionaryAttr dropMetadata(DictionaryAttr attributes) {
  auto isKept = [](NamedAttribute attribute) {
    StringRef name = attribute.getName();
    return !name.starts_with("tf.") && !name.starts_with("tfl.");
  };
  return DictionaryAttr::get(attributes.getContext(),
                             llvm::filter_to_vector(attributes, isKept));
}

static void stripMetadata(Operation *op) {
  op->setDiscardableAttrs(dropMetadata(op->getRawDictionaryAttrs()));
}

namespace {
struct ConvertFunctionMetadataPass
    : impl::ConvertFunctionMetadataPassBase<ConvertFunctionMetadataPass> {
  void runOnOperation() override {
    getOperation()->walk([&](func::FuncOp function) {
      if (failed(convertFunctionMetadata(function)))
        signalPassFailure();
    });
  }
};

struct StripFunctionMetadataPass
    : impl::StripFunctionMetadataPassBase<StripFunctionMetadataPass> {
  void runOnOperation() override {
    getOperation()->walk([](func::FuncOp function) {
      stripMetadata(function);
      editSignatureAttrs(
          function, [](StringRef, MutableArrayRef<DictionaryAttr> tensors) {
            llvm::transform(tensors, tensors.begin(), dropMetadata);
          });
    });
  }
};

struct StripModuleMetadataPass
    : impl::StripModuleMetadataPassBase<StripModuleMetadataPass> {
  void runOnOperation() override {
    getOperation()->walk([](ModuleOp module) { stripMetadata(module); });
  }
};

struct VerifyFullyConvertedPass
    : impl::VerifyFullyConvertedPassBase<VerifyFullyConvertedPass> {
  void runOnOperation() override {
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->getName().getDialectNamespace() != "tfl" || isa<YieldOp>(op))
        return;
      InFlightDiagnostic error = emitError(op->getLoc(), "'")
                                 << op->getName() << "' is not converted";
      if (std::string source = describeSource(op->getLoc()); !source.empty())
        error << " (" << source << ")";
      signalPassFailure();
    });
    markAllAnalysesPreserved();
  }
};

struct RetainCallOnceFuncsPass
    : impl::RetainCallOnceFuncsPassBase<RetainCallOnceFuncsPass> {
  void runOnOperation() override {
    getOperation()->walk([](CallOnceOp op) {
      op->setDiscardableAttr(
          kInitFunctionSymbol,
          FlatSymbolRefAttr::get(op.getSessionInitFunctionAttr()));
    });
  }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
