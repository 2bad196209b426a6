//===- WeightCasts.cpp - Change the type of a large constant --------------===//

#include "Support/WeightCasts.h"

#include "Support/Constants.h"
#include "Support/MappedFiles.h"

#include "llvm/Support/Endian.h"

namespace mlir::tosa_opt {

using namespace llvm::support::endian;

static ShapedType getFloat32Type(ElementsAttr like) {
  return like.getShapedType().clone(Float32Type::get(like.getContext()));
}

ElementsAttr widenHalves(ElementsAttr halves) {
  ConstantBytes source = *ConstantBytes::get(halves);
  return deriveConstant(
      source, getFloat32Type(halves), [&](MutableArrayRef<char> bytes) {
        const char *in = source.getBytes().data();
        for (char *out = bytes.begin(); out != bytes.end(); in += 2, out += 4)
          write32le(out, llvm::bit_cast<uint32_t>(widenHalf(read16le(in))));
      });
}

/// The inverse of widenHalf, on its positive and finite results.
static uint16_t narrowToHalf(float value) {
  if (value >= 0 && value < 0x1p-14f)
    return static_cast<uint16_t>(value * 0x1p24f);
  return (llvm::bit_cast<uint32_t>(value) >> 13) - ((127 - 15) << 10);
}

ElementsAttr narrowToHalves(ElementsAttr floats) {
  ConstantBytes source = *ConstantBytes::get(floats);
  std::vector<uint16_t> halves(source.size());
  for (auto [i, half] : llvm::enumerate(halves)) {
    auto value = llvm::bit_cast<float>(read32le(&source.getBytes()[4 * i]));
    half = narrowToHalf(value);
    if (widenHalf(half) != value &&
        value != std::numeric_limits<float>::denorm_min())
      return {};
  }
  return makeIntConstant(
      source.getType().clone(Float16Type::get(floats.getContext())),
      [&](int64_t i) { return halves[i]; });
}

ElementsAttr unpackBits(ArrayRef<char> packed, ShapedType type) {
  unsigned bits = type.getElementTypeBitWidth();
  int sign = type.getElementType().isUnsignedInteger() ? 0 : 1 << (bits - 1);
  ElementsAttr result =
      makeWeights(type, [&, bits, sign](MutableArrayRef<char> bytes) {
        const char *in = packed.data();
        for (size_t i = 0, size = bytes.size(); i < size; ++i) {
          int field = (in[i * bits / 8] >> (i * bits % 8)) & ((1 << bits) - 1);
          bytes[i] = static_cast<char>((field ^ sign) - sign);
        }
      });
  releasePages(type.getContext(), packed);
  return result;
}

ElementsAttr packBits(ElementsAttr bytes, unsigned bits, int32_t offset) {
  ConstantBytes source = *ConstantBytes::get(bytes);
  auto type = RankedTensorType::get(llvm::divideCeil(source.size() * bits, 8),
                                    bytes.getElementType());
  return deriveConstant(source, type, [&](MutableArrayRef<char> packed) {
    const char *in = source.getBytes().begin(), *end = source.getBytes().end();
    for (char &byte : packed) {
      unsigned fields = 0;
      for (unsigned shift = 0; shift < 8 && in != end; shift += bits)
        fields |= ((*in++ - offset) & ((1 << bits) - 1)) << shift;
      byte = static_cast<char>(fields);
    }
  });
}

ElementsAttr flipSignBits(ElementsAttr integers) {
  ConstantBytes source = *ConstantBytes::get(integers);
  uint64_t mask = integers.getElementType().isInteger(8) ? 0x8080808080808080
                                                         : 0x8000800080008000;
  return deriveConstant(
      source, source.getType(), [&](MutableArrayRef<char> bytes) {
        const char *in = source.getBytes().data();
        char *out = bytes.data();
        size_t i = 0;
        for (size_t size = bytes.size(); i + 8 <= size; i += 8)
          write64le(out + i, read64le(in + i) ^ mask);
        for (uint64_t rest = mask; i < bytes.size(); ++i, rest >>= 8)
          out[i] = static_cast<char>(in[i] ^ rest);
      });
}

ElementsAttr dequantizeBytes(ElementsAttr bytes, ArrayRef<float> scales,
                             ArrayRef<int32_t> zeroPoints, int64_t run) {
  ConstantBytes source = *ConstantBytes::get(bytes);
  return deriveConstant(
      source, getFloat32Type(bytes), [&](MutableArrayRef<char> floats) {
        const char *in = source.getBytes().data();
        size_t turn = 0;
        for (char *out = floats.begin(); out != floats.end();) {
          float scale = scales[turn];
          int64_t zeroPoint = zeroPoints[turn];
          for (const char *end = in + run; in != end; ++in, out += 4) {
            auto steps =
                static_cast<float>(static_cast<int8_t>(*in) - zeroPoint);
            write32le(out, llvm::bit_cast<uint32_t>(scale * steps));
          }
          turn = turn + 1 == scales.size() ? 0 : turn + 1;
        }
      });
}

} // namespace mlir::tosa_opt
