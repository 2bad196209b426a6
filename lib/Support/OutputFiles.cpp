//===- OutputFiles.cpp - Write several files, or none ---------------------===//

#include "Support/OutputFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

namespace mlir::tosa_opt {

llvm::Error writeFiles(ArrayRef<std::string> paths,
                       function_ref<void(size_t, raw_ostream &)> write) {
  namespace fs = llvm::sys::fs;
  SmallVector<SmallString<128>> drafts;
  llvm::scope_exit discard([&] {
    for (StringRef draft : drafts) {
      (void)fs::remove(draft);
      llvm::sys::DontRemoveFileOnSignal(draft);
    }
  });
  for (auto [i, path] : llvm::enumerate(paths)) {
    // Renaming would replace a device or a pipe, and not write to it.
    if (fs::exists(path) && !fs::is_regular_file(path))
      return llvm::createFileError(
          path, llvm::createStringError("it exists, and is not a file"));
    int descriptor;
    SmallString<128> draft;
    if (std::error_code error =
            fs::createUniqueFile(path + ".%%%%%%", descriptor, draft))
      return llvm::createFileError(path, error);
    llvm::sys::RemoveFileOnSignal(draft);
    drafts.push_back(draft);
    llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/true);
    write(i, os);
    os.close();
    if (std::error_code error = os.error()) {
      os.clear_error();
      return llvm::createFileError(path, error);
    }
  }
  for (auto [draft, path] : llvm::zip_equal(drafts, paths))
    if (std::error_code error = fs::rename(draft, path))
      return llvm::createFileError(path, error);
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt
