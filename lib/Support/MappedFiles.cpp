//===- MappedFiles.cpp - Give back pages that were read -------------------===//

#include "Support/MappedFiles.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"
#include "llvm/Support/Process.h"

#include <mutex>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace mlir::tosa_opt {

namespace {
/// The mapped files of one context, which its builtin dialect keeps.
struct MappedFiles : DialectInterface::Base<MappedFiles> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MappedFiles)
  explicit MappedFiles(Dialect *dialect) : Base(dialect) {}

  static MappedFiles *find(MLIRContext *context) {
    return context->getLoadedDialect<BuiltinDialect>()
        ->getRegisteredInterface<MappedFiles>();
  }

  std::mutex mutex;
  SmallVector<std::weak_ptr<const llvm::MemoryBuffer>, 1> files;
};
} // namespace

void trackMappedFiles(MLIRContext *context) {
  if (!MappedFiles::find(context))
    context->getLoadedDialect<BuiltinDialect>()->addInterface<MappedFiles>();
}

void noteFile(MLIRContext *context,
              const std::shared_ptr<const llvm::MemoryBuffer> &file) {
  MappedFiles *mapped = MappedFiles::find(context);
  if (!mapped || file->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap)
    return;
  std::scoped_lock lock(mapped->mutex);
  mapped->files.push_back(file);
}

void releasePages(MLIRContext *context, ArrayRef<char> bytes) {
#ifdef MADV_DONTNEED
  constexpr size_t kWorthwhile = 1 << 18;
  MappedFiles *mapped = MappedFiles::find(context);
  if (!mapped || bytes.size() < kWorthwhile)
    return;
  std::scoped_lock lock(mapped->mutex);
  for (const auto &weak : mapped->files) {
    auto file = weak.lock();
    if (!file || bytes.begin() < file->getBufferStart() ||
        bytes.end() > file->getBufferEnd())
      continue;
    llvm::Align page(llvm::sys::Process::getPageSizeEstimate());
    bytes = bytes.drop_front(llvm::offsetToAlignedAddr(bytes.data(), page));
    madvise(const_cast<char *>(bytes.data()),
            llvm::alignDown(bytes.size(), page.value()), MADV_DONTNEED);
  }
#endif
}

} // namespace mlir::tosa_opt
