//===- Runtime.cpp - What runs a model that is measured -------------------===//

#include "Accuracy/Runtime.h"

#include "Runner/Signature.h"
#include "Support/EntryFunction.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Runner/Model.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt::accuracy {

llvm::Error runQuietly(MLIRContext *context,
                       function_ref<LogicalResult()> work) {
  std::string message;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (!message.empty() ||
        diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return;
    message = diagnostic.str();
    if (std::string place = describeSource(diagnostic.getLocation());
        !StringRef(message).contains(place))
      message = place + ": " + message;
  });
  return succeeded(work()) ? llvm::Error::success()
                           : llvm::createStringError(message);
}

static llvm::Expected<Arrays> call(CompiledFunction &code,
                                   const Signature &signature,
                                   ArrayRef<Array> given) {
  Arrays inputs, outputs;
  SmallVector<const void *> from;
  SmallVector<void *> to;
  for (auto [port, array] : llvm::zip_equal(signature.inputs, given)) {
    llvm::Expected<Array> input = port.convertInput(array);
    if (!input)
      return input.takeError();
    from.push_back(inputs.emplace_back(*input).getBytes().data());
  }
  for (RankedTensorType type : code.getOutputTypes()) {
    llvm::Expected<Array> output = Array::create(
        type.hasStaticShape() ? type : type.clone(ArrayRef<int64_t>{0}));
    if (!output)
      return output.takeError();
    to.push_back(outputs.emplace_back(*output).getBytes().data());
  }
  if (llvm::Error error = code.call(from, to))
    return error;
  for (auto [i, output] : llvm::enumerate(outputs)) {
    if (!code.getOutputTypes()[i].hasStaticShape()) {
      auto [type, bytes] = code.getDynamicOutput(i);
      if (llvm::Error error = Array::create(type).moveInto(output))
        return error;
      llvm::copy(bytes, output.getBytes().begin());
    }
    if (llvm::Error error =
            signature.outputs[i].convertOutput(output).moveInto(output))
      return error;
  }
  return outputs;
}

namespace {
class OwnRuntime : public Runtime {
public:
  OwnRuntime(MLIRContext &context, const TFLToTosaPipelineOptions &options)
      : model(context), conversion(&context) {
    buildTFLToTosaPipeline(conversion, options);
  }

  llvm::Expected<Call> load(ModuleOp module) override {
    size_t inputs = getEntryFunction(module).getNumArguments();
    if (llvm::Error error = runQuietly(module.getContext(),
                                       [&] { return conversion.run(module); }))
      return error;
    func::FuncOp entry = getEntryFunction(module);
    if (entry.getNumArguments() != inputs)
      return makeError("the model's state must stay in variables");
    llvm::Expected<Signature> signature = Signature::get(entry);
    if (!signature)
      return signature.takeError();
    llvm::Expected<CompiledFunction *> code = model.compile(
        module, entry.getName(),
        llvm::map_to_vector(signature->inputs, [](const Port &port) {
          return cast<RankedTensorType>(port.type);
        }));
    if (!code)
      return code.takeError();
    return [code = *code, signature = *signature](ArrayRef<Array> arrays) {
      return call(*code, signature, arrays);
    };
  }

private:
  CompiledModel model;
  PassManager conversion;
};
} // namespace

std::unique_ptr<Runtime>
createOwnRuntime(MLIRContext &context,
                 const TFLToTosaPipelineOptions &options) {
  return std::make_unique<OwnRuntime>(context, options);
}

std::unique_ptr<Runtime> createOwnRuntime(MLIRContext &context,
                                          KernelSet kernels) {
  TFLToTosaPipelineOptions options;
  options.kernels = kernels;
  return createOwnRuntime(context, options);
}

} // namespace mlir::tosa_opt::accuracy
