//===- Context.cpp - Diagnostics as Python sees them ----------------------===//

#include "Context.h"

#include "Driver/StableHLODialect.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/InitAll.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::python {

nb::str toPython(StringRef text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(
      text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace"));
}

Context::Context() : mlir(MLIRContext::Threading::DISABLED) {
  DialectRegistry registry;
  registerDialects(registry);
  registry.insert<StableHLODialect>();
  mlir.appendDialectRegistry(registry);
  mlir.printOpOnDiagnostic(false);
  mlir.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    std::string text = diagnostic.str(),
                place = describeSource(diagnostic.getLocation());
    if (!StringRef(text).contains(place))
      text = place + ": " + text;
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      messages.errors.push_back(text);
    else if (diagnostic.getSeverity() == DiagnosticSeverity::Warning)
      messages.warnings.push_back(text);
  });
}

void Context::report(const Messages &messages, bool hasFailed) {
  nb::list warnings, refusals;
  for (const std::string &warning : messages.warnings)
    warnings.append(toPython(warning));
  for (const Refusal &refusal : messages.refusals)
    refusals.append(
        nb::make_tuple(toPython(refusal.name), toPython(refusal.place),
                       toPython(refusal.tensor), toPython(refusal.reason)));
  nb::object error =
      hasFailed ? nb::object(toPython(llvm::join(messages.errors, "\n")))
                : nb::none();
  nb::module_::import_("tosa_opt._errors")
      .attr("report")(warnings, error, refusals);
}

void Context::run(function_ref<LogicalResult()> work) {
  Messages said;
  bool hasFailed = false;
  {
    nb::gil_scoped_release release;
    std::scoped_lock lock(mutex);
    hasFailed = failed(work());
    std::swap(said, messages);
  }
  if (said.raised)
    std::rethrow_exception(said.raised);
  if (hasFailed || !said.warnings.empty())
    report(said, hasFailed);
}

LogicalResult Context::callPython(function_ref<void()> callback) {
  nb::gil_scoped_acquire acquire;
  try {
    if (!messages.raised)
      callback();
  } catch (const nb::python_error &) {
    messages.raised = std::current_exception();
  }
  return failure(messages.raised != nullptr);
}

LogicalResult Context::check(llvm::Error error) {
  if (!error)
    return success();
  return emitError(UnknownLoc::get(&mlir), llvm::toString(std::move(error)));
}

/// The values that an option of an enumeration takes, if `option` is that one.
template <typename OptionT>
static void listValues(OptionT &declared, llvm::cl::Option *option,
                       SmallVectorImpl<StringRef> &values) {
  for (unsigned i = 0;
       &declared == option && i < declared.getParser().getNumOptions(); ++i)
    values.push_back(declared.getParser().getOption(i));
}

LogicalResult Context::configure(TFLToTosaPipelineOptions &options,
                                 const Keywords &keywords) {
  options.onRefusal = [this](const Refusal &refusal) {
    messages.refusals.push_back(refusal);
  };
  const auto &declared = (*options.target.Subs.begin())->OptionsMap;
  for (const auto &[name, value] : keywords) {
    llvm::cl::Option *option = declared.lookup(name);
    if (!option)
      return check(
          llvm::createStringError("the pipeline has no option '" + name + "'"));
    // LLVM would print its own complaint about a value.
    SmallVector<StringRef> values;
    if (option->getValueExpectedFlag() == llvm::cl::ValueOptional)
      values = {"True", "False"};
    std::apply([&](auto &...each) { (listValues(each, option, values), ...); },
               std::tie(options.hybrid, options.kernels, options.loops,
                        options.rounding, options.state, options.weights));
    if (!values.empty() && !llvm::is_contained(values, value))
      return check(llvm::createStringError(
          "the option '" + name + "' takes one of " + llvm::join(values, ", ") +
          ", and not '" + value + "'"));
    if (option->addOccurrence(0, name, value))
      return check(llvm::createStringError("the option '" + name +
                                           "' cannot be '" + value + "'"));
  }
  return success();
}

} // namespace mlir::tosa_opt::python
