//===- Container.cpp - The models in a .litertlm or a .task ---------------===//
//
// A .litertlm file has a flatbuffer that lists its sections. A .task file is a
// zip archive, which may hold other .task files.
//
//===----------------------------------------------------------------------===//

#include "Target/TFLite/Container.h"

#include "Support/Zip.h"
#include "Target/TFLite/Schema.h"
#include "tosa-opt/Target/TFLite/Container_generated.h"
#include "tosa-opt/Target/TFLite/Import.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using llvm::createStringError;
using llvm::MemoryBuffer;

namespace mlir::tosa_opt::tflite {

static constexpr StringLiteral kLiteRTLMMagic = "LITERTLM";
static constexpr size_t kMaxMembers = 4096;

static bool isZip(StringRef bytes) {
  // MediaPipe pads its bundles, to align the models in them.
  return bytes.take_front(64).ltrim('\0').starts_with("PK\3\4");
}

bool isContainer(StringRef bytes) {
  return !isModel(bytes) && (bytes.starts_with(kLiteRTLMMagic) || isZip(bytes));
}

namespace {
struct Member {
  std::string name;
  StringRef bytes;
  /// For a member of an archive, whose bytes may be compressed.
  std::optional<ZipArchive::Entry> entry = std::nullopt;
};
using Members = std::vector<Member>;

class ContainedBuffer : public MemoryBuffer {
public:
  ContainedBuffer(std::unique_ptr<MemoryBuffer> container, StringRef bytes)
      : container(std::move(container)) {
    init(bytes.begin(), bytes.end(), /*RequiresNullTerminator=*/false);
  }
  BufferKind getBufferKind() const override {
    return container->getBufferKind();
  }

private:
  std::unique_ptr<MemoryBuffer> container;
};
} // namespace

static StringRef getName(const litertlm::Section &section) {
  for (const litertlm::Property *property : getTables(section.properties()))
    if (const litertlm::Text *value = property->value_as_Text();
        value && getBytes(property->key()) == "model_type")
      return getBytes(value->text()).take_front(256);
  return "";
}

static llvm::Error listSections(StringRef file, Members &members) {
  // The magic, three numbers of a version, a gap, and where the header ends.
  constexpr size_t kVersionAt = 8, kEndAt = 24, kHeaderAt = 32;
  auto reject = [](const Twine &problem) {
    return createStringError("the .litertlm file is truncated or damaged: " +
                             problem);
  };
  if (file.size() < kHeaderAt)
    return reject("it has no header");
  if (uint32_t version =
          llvm::support::endian::read32le(file.data() + kVersionAt);
      version != 1)
    return createStringError("the .litertlm file has version " +
                             Twine(version) + ", and only version 1 is known");
  uint64_t end = llvm::support::endian::read64le(file.data() + kEndAt);
  size_t size = std::min<uint64_t>(end - kHeaderAt, INT32_MAX - 1);
  if (end < kHeaderAt || end > file.size())
    return reject("its header ends outside it");
  flatbuffers::Verifier verifier(file.bytes_begin() + kHeaderAt, size,
                                 /*max_depth=*/8, /*max_tables=*/size / 4);
  if (!litertlm::VerifyHeaderBuffer(verifier))
    return reject("its header is not a valid flatbuffer");
  const auto *list = litertlm::GetHeader(file.data() + kHeaderAt)->list();
  for (const auto *section : getTables(list ? list->sections() : nullptr)) {
    if (section->contents() != litertlm::Contents::Model)
      continue;
    if (section->begin() > section->end() || section->end() > file.size())
      return reject("a model ends at byte " + Twine(section->end()) + " of " +
                    Twine(file.size()));
    members.push_back({getName(*section).str(),
                       file.slice(section->begin(), section->end())});
  }
  return llvm::Error::success();
}

/// `prefix` is the path of an archive inside another.
static llvm::Error listEntries(StringRef file, StringRef prefix,
                               Members &members) {
  std::optional<ZipArchive> archive = ZipArchive::find(file);
  if (!archive)
    return createStringError("the .task or zip archive is truncated, damaged, "
                             "or in the zip64 format of very large files");
  if (archive->getEntries().size() > kMaxMembers)
    return createStringError("the archive has more than " + Twine(kMaxMembers) +
                             " files");
  for (const ZipArchive::Entry &entry : archive->getEntries()) {
    std::string name = (prefix + entry.name.take_front(256)).str();
    if (entry.isStored() ? isModel(entry.stored)
                         : entry.name.ends_with(".tflite") ||
                               entry.name.starts_with("TF_LITE_"))
      members.push_back({name, entry.stored, entry});
    else if (prefix.empty() && entry.isStored() && isZip(entry.stored) &&
             members.size() <= kMaxMembers)
      if (llvm::Error error = listEntries(entry.stored, name + "/", members))
        return error;
  }
  return llvm::Error::success();
}

static llvm::Expected<const Member &> choose(const Members &members,
                                             StringRef choice) {
  if (members.empty())
    return createStringError("the container holds no .tflite model");
  for (const Member &member : members)
    if (choice.empty() ? members.size() == 1 : member.name == choice)
      return member;
  if (size_t i; llvm::to_integer(choice, i, 10) && i < members.size())
    return members[i];

  std::string text;
  llvm::raw_string_ostream os(text);
  if (choice.empty())
    os << "the container holds " << members.size() << " models";
  else
    os << "the container has no model '" << choice << "'";
  os << "; choose one with --submodel: ";
  for (auto [i, member] : llvm::enumerate(ArrayRef(members).take_front(32))) {
    llvm::printEscapedString(member.name, os << (i ? ", " : "") << i << " '");
    os << "'";
  }
  return createStringError(text);
}

llvm::Expected<std::unique_ptr<MemoryBuffer>>
takeModel(std::unique_ptr<MemoryBuffer> container, StringRef choice) {
  StringRef file = container->getBuffer();
  Members members;
  if (llvm::Error error = isZip(file) ? listEntries(file, "", members)
                                      : listSections(file, members))
    return error;
  llvm::Expected<const Member &> member = choose(members, choice);
  if (!member)
    return member.takeError();
  const std::optional<ZipArchive::Entry> &entry = member->entry;
  if (!entry || (entry->isStored() && entry->holds(entry->stored)))
    return std::make_unique<ContainedBuffer>(std::move(container),
                                             member->bytes);
  auto contents = entry->extract();
  if (!contents)
    return createStringError("cannot read the model in the archive: " +
                             llvm::toString(contents.takeError()));
  return MemoryBuffer::getMemBufferCopy(llvm::toStringRef(*contents));
}

} // namespace mlir::tosa_opt::tflite
