//===- MappedFiles.cpp - Give back pages that were read -------------------===//

#include "Support/MappedFiles.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectInterface.h"
#include "llvm/Support/Process.h"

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

  SmallVector<std::unique_ptr<llvm::MemoryBuffer>, 1> files;
};
} // namespace

std::unique_ptr<llvm::MemoryBuffer>
adoptIfMapped(MLIRContext *context, std::unique_ptr<llvm::MemoryBuffer> file) {
  if (file->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap)
    return file;
  if (!MappedFiles::find(context))
    context->getLoadedDialect<BuiltinDialect>()->addInterface<MappedFiles>();
  return llvm::MemoryBuffer::getMemBuffer(
      *MappedFiles::find(context)->files.emplace_back(std::move(file)),
      /*RequiresNullTerminator=*/false);
}

void releasePages(MLIRContext *context, ArrayRef<char> bytes) {
#ifdef MADV_DONTNEED
  constexpr size_t kWorthwhile = 1 << 15;
  MappedFiles *mapped = MappedFiles::find(context);
  if (!mapped || bytes.size() < kWorthwhile)
    return;
  if (llvm::none_of(mapped->files, [&](const auto &file) {
        return bytes.begin() >= file->getBufferStart() &&
               bytes.end() <= file->getBufferEnd();
      }))
    return;
  llvm::Align page(llvm::sys::Process::getPageSizeEstimate());
  bytes = bytes.drop_front(llvm::offsetToAlignedAddr(bytes.data(), page));
  madvise(const_cast<char *>(bytes.data()),
          llvm::alignDown(bytes.size(), page.value()), MADV_DONTNEED);
#endif
}

} // namespace mlir::tosa_opt
