//===- Inputs.cpp - The arrays that a user names --------------------------===//

#include "Runner/Inputs.h"

#include "Runner/Npy.h"

#include "llvm/Support/FileSystem.h"

namespace mlir::tosa_opt {

using Arrays = std::vector<Array>;

static llvm::Expected<Array> loadInput(StringRef source, MLIRContext *context) {
  return source.starts_with("dense<") ? Array::parse(source, context)
                                      : readNpy(source, context);
}

/// The source of each input. One with no name goes to the next that is free.
static llvm::Expected<SmallVector<StringRef>>
matchInputs(ArrayRef<Port> ports, ArrayRef<std::string> given) {
  if (given.size() != ports.size())
    return makeError("the function takes {0} input(s), but got {1}",
                     ports.size(), given.size());
  SmallVector<StringRef> sources(ports.size()), unnamed;
  for (StringRef source : given) {
    auto takeName = [&](StringRef name) {
      return source.consume_front((name + "=").str());
    };
    const Port *port = llvm::find_if(
        ports, [&](const Port &p) { return llvm::any_of(p.names, takeName); });
    if (port == ports.end() && source.contains('=') &&
        !llvm::sys::fs::exists(source))
      return makeError("'{0}' is no file, and names no input", source);
    if (port == ports.end())
      unnamed.push_back(source);
    else if (std::exchange(sources[port - ports.begin()], source).data())
      return makeError("{0} is given twice", port->label);
  }
  for (StringRef source : unnamed)
    *llvm::find_if(sources, [](StringRef other) { return !other.data(); }) =
        source;
  return sources;
}

llvm::Expected<Arrays> InputFiles::read(func::FuncOp function) const {
  MLIRContext *context = function.getContext();
  SmallVector<Port> ports;
  for (unsigned i = 0; i < function.getNumArguments(); ++i)
    ports.push_back(Port::nameInput(function, i));
  if (!archive.empty()) {
    auto file = llvm::MemoryBuffer::getFile(archive);
    auto names = llvm::map_to_vector(ports, [](const Port &port) {
      return SmallVector<StringRef>(ArrayRef(port.names));
    });
    llvm::Expected<Arrays> all =
        file ? parseNpz((*file)->getBuffer(), names, context)
             : llvm::errorCodeToError(file.getError());
    if (!all)
      return makeError("cannot read '{0}': {1}", archive,
                       llvm::toString(all.takeError()));
    return all;
  }
  auto sources = matchInputs(ports, arrays);
  if (!sources)
    return sources.takeError();
  Arrays all;
  for (StringRef source : *sources) {
    llvm::Expected<Array> array = loadInput(source, context);
    if (!array)
      return array.takeError();
    all.push_back(std::move(*array));
  }
  return all;
}

} // namespace mlir::tosa_opt
