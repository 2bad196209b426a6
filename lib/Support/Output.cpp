//===- Output.cpp - Write a file whole or not at all ----------------------===//

#include "Support/Output.h"

#include "Support/WatchedFiles.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace fs = llvm::sys::fs;

namespace mlir::tosa_opt {

using Writer = function_ref<LogicalResult(raw_ostream &)>;

static llvm::Error cannotWrite(StringRef path, std::error_code code) {
  return llvm::createStringError(
      "cannot write " + (path == "-" ? "standard output" : "'" + path + "'") +
      ": " + code.message());
}

namespace {
/// Passes writes on in pieces, and has the pages of each piece mapped first.
/// Weights go out straight from the mapped input, and Linux takes twice as long
/// over a write that faults on every few pages.
class PrefaultingStream : public raw_ostream {
public:
  explicit PrefaultingStream(raw_ostream &target) : target(target) {}
  ~PrefaultingStream() override { flush(); }
  bool is_displayed() const override { return target.is_displayed(); }

private:
  static constexpr size_t kPiece = 1 << 20;

  static void prefault(StringRef piece) {
#ifdef MADV_POPULATE_READ
    size_t lead = reinterpret_cast<uintptr_t>(piece.data()) %
                  llvm::sys::Process::getPageSizeEstimate();
    ::madvise(const_cast<char *>(piece.data()) - lead, piece.size() + lead,
              MADV_POPULATE_READ);
#endif
  }

  void write_impl(const char *data, size_t size) override {
    for (StringRef rest(data, size); !rest.empty();
         rest = rest.substr(kPiece)) {
      if (size > GetBufferSize())
        prefault(rest.take_front(kPiece));
      target << rest.take_front(kPiece);
    }
  }
  uint64_t current_pos() const override { return target.tell(); }

  raw_ostream &target;
};
} // namespace

static llvm::Error fill(llvm::raw_fd_ostream &os, StringRef path,
                        Writer write) {
  PrefaultingStream stream(os);
  LogicalResult result = write(stream);
  stream.flush();
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  if (const char *message = findChangedFile())
    return llvm::createStringError(Twine(message));
  if (code)
    return cannotWrite(path, code);
  if (failed(result))
    return llvm::createStringError("");
  return llvm::Error::success();
}

llvm::Error writeOutput(StringRef path, Writer write) {
  fs::file_status status;
  bool exists = path != "-" && !fs::status(path, status);
  // A device or a pipe cannot be replaced. /dev/stdout may lead to a file.
  if (path == "-" || path.starts_with("/dev/std") ||
      path.starts_with("/dev/fd/") ||
      (exists && !fs::is_regular_file(status))) {
    std::error_code code;
    llvm::raw_fd_ostream os(path, code);
    return code ? cannotWrite(path, code) : fill(os, path, write);
  }

  // A symbolic link stays, and the file that it leads to is replaced.
  SmallString<128> target(path);
  if (exists) {
    if (std::error_code code = fs::access(path, fs::AccessMode::Write))
      return cannotWrite(path, code);
    if (std::error_code code = fs::real_path(path, target))
      return cannotWrite(path, code);
  }
  SmallString<128> pattern = llvm::sys::path::parent_path(target);
  llvm::sys::path::append(pattern, ".tosa-opt-%%%%%%%%.tmp");
  llvm::Expected<fs::TempFile> file = fs::TempFile::create(pattern);
  if (!file)
    return cannotWrite(path, llvm::errorToErrorCode(file.takeError()));
  // Some file systems have no permissions to keep.
  if (exists)
    (void)fs::setPermissions(file->FD, status.permissions());

  llvm::raw_fd_ostream os(file->FD, /*shouldClose=*/false);
  if (llvm::Error error = fill(os, path, write))
    return llvm::joinErrors(std::move(error), file->discard());
  if (llvm::Error error = file->keep(target))
    return cannotWrite(path, llvm::errorToErrorCode(std::move(error)));
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt
