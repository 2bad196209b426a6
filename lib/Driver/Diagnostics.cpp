//===- Diagnostics.cpp - How the tools print errors -----------------------===//

#include "Driver/Diagnostics.h"

#include "Support/SourceLocation.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

namespace mlir::tosa_opt {

/// Writes in hexadecimal each byte that is not part of a visible character.
static std::string escapeControls(StringRef text, bool keepLines) {
  std::string result;
  while (!text.empty()) {
    const llvm::UTF8 *end = text.bytes_begin();
    llvm::UTF32 character;
    bool isKept =
        llvm::convertUTF8Sequence(&end, text.bytes_end(), &character,
                                  llvm::strictConversion) ==
            llvm::conversionOK &&
        (llvm::sys::unicode::isPrintable(static_cast<int>(character)) ||
         (keepLines && character == '\n'));
    StringRef bytes = text.take_front(isKept ? end - text.bytes_begin() : 1);
    result += isKept ? bytes.str() : "\\" + llvm::toHex(bytes);
    text = text.drop_front(bytes.size());
  }
  return result;
}

/// A message may quote a model's names. Only notes, which show IR, have lines.
static void escapeMessage(Diagnostic &diagnostic) {
  std::string message = StringRef(diagnostic.str()).rtrim('\n').str();
  std::string escaped = escapeControls(message, diagnostic.getSeverity() ==
                                                    DiagnosticSeverity::Note);
  if (escaped != message) {
    for (DiagnosticArgument &argument : diagnostic.getArguments())
      argument = DiagnosticArgument(StringRef());
    diagnostic << escaped;
  }
  for (Diagnostic &note : diagnostic.getNotes())
    escapeMessage(note);
}

static raw_ostream &printSeverity(DiagnosticSeverity severity,
                                  StringRef prefix) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return llvm::WithColor::error(llvm::errs(), prefix);
  case DiagnosticSeverity::Warning:
    return llvm::WithColor::warning(llvm::errs(), prefix);
  case DiagnosticSeverity::Remark:
    return llvm::WithColor::remark(llvm::errs(), prefix);
  case DiagnosticSeverity::Note:
    return llvm::WithColor::note(llvm::errs(), prefix);
  }
  llvm_unreachable("unknown severity");
}

static void printDiagnostic(const Diagnostic &diagnostic, StringRef fileName) {
  std::string prefix = fileName.str();
  if (auto line = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>())
    prefix = llvm::formatv("{0}:{1}:{2}", line.getFilename().getValue(),
                           line.getLine(), line.getColumn());
  raw_ostream &os = printSeverity(diagnostic.getSeverity(),
                                  escapeControls(prefix, /*keepLines=*/false));
  std::string message = diagnostic.str();
  std::string source = describeSource(diagnostic.getLocation());
  if (!StringRef(message).contains(source))
    os << source << ": ";
  os << message << "\n";
}

/// Whether `diagnostic` points at a line of the file `name`, and into no other.
/// MLIR's handler opens any file that a location names, to show the line.
static bool pointsOnlyInto(const Diagnostic &diagnostic, StringRef name) {
  auto namesOtherFile = [&](const Diagnostic &part) {
    return part.getLocation()
        ->walk([&](Location loc) -> WalkResult {
          auto line = dyn_cast<FileLineColRange>(loc);
          return failure(line && line.getFilename() != name);
        })
        .wasInterrupted();
  };
  return diagnostic.getLocation()->findInstanceOf<FileLineColLoc>() &&
         !namesOtherFile(diagnostic) &&
         llvm::none_of(diagnostic.getNotes(), namesOtherFile);
}

void addModelDiagnosticHandler(MLIRContext &context, StringRef fileName,
                               bool isText,
                               std::function<bool(const Diagnostic &)> accept) {
  context.getDiagEngine().registerHandler(
      [name = fileName.str(), isText,
       accept = std::move(accept)](Diagnostic &diagnostic) {
        escapeMessage(diagnostic);
        if ((isText && pointsOnlyInto(diagnostic, name)) ||
            (accept && !accept(diagnostic)))
          return failure();
        printDiagnostic(diagnostic, name);
        for (const Diagnostic &note : diagnostic.getNotes())
          printDiagnostic(note, name);
        return success();
      });
}

int reportError(StringRef tool, llvm::Error error) {
  llvm::handleAllErrors(std::move(error), [&](const llvm::ErrorInfoBase &info) {
    // An error with no text has been reported as diagnostics.
    if (std::string text = info.message(); !text.empty())
      llvm::WithColor::error(llvm::errs(), tool)
          << escapeControls(text, /*keepLines=*/false) << "\n";
  });
  return EXIT_FAILURE;
}

} // namespace mlir::tosa_opt
