//===- WatchedFiles.cpp - Inputs that change while mapped -----------------===//

#include "Support/WatchedFiles.h"

#include <forward_list>
#include <sys/stat.h>

namespace mlir::tosa_opt {

namespace {
struct WatchedFile {
  std::string path, message;
  struct stat status;
};
} // namespace

// A signal handler has no other way to know these.
static bool isWatching = false;
static std::forward_list<WatchedFile> files;

static const timespec &getWriteTime(const struct stat &status) {
#ifdef __APPLE__
  return status.st_mtimespec;
#else
  return status.st_mtim;
#endif
}

void startWatchingFiles() { isWatching = true; }

void watchFile(const llvm::MemoryBuffer &buffer) {
  if (!isWatching ||
      buffer.getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap)
    return;
  WatchedFile file = {buffer.getBufferIdentifier().str(), {}, {}};
  file.message =
      "'" + file.path + "' was truncated or overwritten while it was in use";
  if (::stat(file.path.c_str(), &file.status) == 0)
    files.push_front(std::move(file));
}

const char *findChangedFile() {
  for (const WatchedFile &file : files) {
    // A file that is removed, or replaced by another, stays as it was mapped.
    struct stat now;
    if (::stat(file.path.c_str(), &now) != 0 ||
        now.st_ino != file.status.st_ino)
      continue;
    const timespec &before = getWriteTime(file.status);
    const timespec &after = getWriteTime(now);
    if (now.st_size != file.status.st_size || before.tv_sec != after.tv_sec ||
        before.tv_nsec != after.tv_nsec)
      return file.message.c_str();
  }
  return nullptr;
}

} // namespace mlir::tosa_opt
