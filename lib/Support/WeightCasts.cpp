//===- WeightCasts.cpp - Change the type of a large constant --------------===//

#include "Support/WeightCasts.h"

#include "Support/Constants.h"

#include "llvm/Support/Endian.h"

namespace mlir::tosa_opt {

using namespace llvm::support::endian;

static ShapedType getFloat32Type(ElementsAttr like) {
  return like.getShapedType().clone(Float32Type::get(like.getContext()));
}

static uint32_t widenHalf(uint32_t half) {
  uint32_t sign = (half & 0x8000) << 16;
  uint32_t magnitude = half & 0x7FFF;
  // A subnormal counts steps of 2^-24.
  if (magnitude < 0x0400)
    return sign |
           llvm::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24f);
  // The exponent's bias goes from 15 to 127, and its largest value to 255.
  uint32_t rise = magnitude < 0x7C00 ? 127 - 15 : 255 - 31;
  return sign | ((magnitude << 13) + (rise << 23));
}

ElementsAttr widenHalves(ElementsAttr halves) {
  ConstantBytes source = *ConstantBytes::get(halves);
  return deriveConstant(
      source, getFloat32Type(halves), [&](MutableArrayRef<char> bytes) {
        const char *in = source.getBytes().data();
        for (char *out = bytes.begin(); out != bytes.end(); in += 2, out += 4)
          write32le(out, widenHalf(read16le(in)));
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
