//===- Packing.cpp - Weights in the order of their use --------------------===//

#include "CodeGen/Kernels/Packing.h"

#include "llvm/Support/Endian.h"

#include <cstring>

namespace mlir::tosa_opt::codegen {

namespace {
/// Fields whose access is linear in rows and columns.
struct Matrix {
  Matrix(const Fields &fields, int64_t rows, int64_t columns)
      : reader(fields), offset(fields.access.getOffset()) {
    SmallVector<int64_t> strides = *fields.access.getStrides({rows, columns});
    rowStride = strides[0];
    columnStride = strides[1];
  }
  int64_t locate(int64_t row, int64_t column) const {
    return offset + row * rowStride + column * columnStride;
  }

  FieldReader reader;
  int64_t offset, rowStride, columnStride;
};
} // namespace

/// All that tells one matrix in a constant from another.
static SmallVector<int64_t> describe(const Fields &fields, int64_t rows,
                                     int64_t columns) {
  SmallVector<int64_t> numbers = *fields.access.getStrides({rows, columns});
  numbers.append({fields.bits, fields.access.getOffset(), rows, columns});
  return numbers;
}

Packing::Packing(const Stencil &stencil, const Tiling &tiling)
    : panels(stencil.hasSharedPanels
                 ? Tiling(stencil, tiling.pixels, kSharedStrips,
                          tiling.full.front().lanes)
                 : tiling),
      panelsPerTile(tiling.panelWidth / panels.panelWidth),
      filters(stencil.filters) {}

Packing Packing::ofWeights(const Stencil &stencil, const Tiling &tiling) {
  Packing packing(stencil, tiling);
  packing.depth = stencil.getDepth();
  packing.run = stencil.getRunLength();
  packing.width = stencil.getProductWidth();
  packing.substeps = stencil.substeps;
  if (stencil.constant)
    packing.bits = stencil.packedBits;
  return packing;
}

Packing Packing::ofBlocks(const Stencil &stencil, const Tiling &tiling,
                          unsigned bits) {
  Packing packing(stencil, tiling);
  packing.depth = stencil.blocks;
  packing.bits = bits;
  return packing;
}

Index Packing::locate(const Index &panel, size_t strip,
                      const Index &vector) const {
  bool isRest = panel.isConstant() && panel.constant == panels.fullPanels;
  ArrayRef<Strip> strips = isRest ? panels.rest : panels.full;
  Index start = panel * (getVectors() * panels.panelWidth);
  if (strips.empty())
    return start;
  // The filters of a step are rounded up, to keep its vectors aligned.
  int64_t lanes = strips.front().lanes;
  return start + vector * (strips.size() * lanes) + strip * lanes;
}

Index Packing::locate(const TileRow &tile, size_t strip, const Index &step,
                      int64_t substep) const {
  size_t strips = panels.full.size();
  return locate(tile.panel * panelsPerTile + strip / strips, strip % strips,
                step * (substeps / getFieldsPerByte()) +
                    substep / getFieldsPerByte());
}

/// Writes the fields of one channel for the filters of one strip.
class Packing::Writer {
public:
  Writer(const Packing &packing, const Fields &fields, Type element,
         int64_t zero)
      : from(fields, packing.depth, packing.filters), bits(packing.bits),
        bytes(std::max(bits, 8u) / 8), pitch(packing.width * bytes), zero(zero),
        widens(element.isF32() && fields.bits != 32),
        copies(packing.width == 1 && bits >= 8 && bits == fields.bits &&
               zero == 0 && from.columnStride == 1) {}

  void write(int64_t channel, int64_t filter, int64_t count, unsigned field,
             char *to) const {
    int64_t at = from.locate(channel, filter);
    if (copies) {
      std::memcpy(to, from.reader.getAddress(at), count * bytes);
      return;
    }
    for (char *end = to + count * pitch; to != end;
         to += pitch, at += from.columnStride) {
      int64_t value = widens ? llvm::bit_cast<int32_t>(from.reader.getFloat(at))
                             : from.reader.getInt(at) - zero;
      if (bits < 8)
        *to = static_cast<char>(*to | (value + (1 << (bits - 1)))
                                          << (field * bits));
      else if (bits == 8)
        *to = static_cast<char>(value);
      else
        std::memcpy(to, &value, bytes);
    }
  }

private:
  Matrix from;
  unsigned bits;
  int64_t bytes, pitch, zero;
  bool widens, copies;
};

ElementsAttr Packing::pack(Derivations &known, const Fields &fields,
                           Type element, int64_t zero) const {
  SmallVector<int64_t> how = describe(fields, depth, filters);
  how.append({panels.panelWidth, panels.full.front().lanes, run, width,
              substeps, bits, zero});
  ElementsAttr &result = known[{
      fields.data, Builder(element.getContext()).getDenseI64ArrayAttr(how)}];
  if (result)
    return result;
  Writer writer(*this, fields, element, zero);
  int64_t fieldBytes = std::max(bits, 8u) / 8, laneBytes = width * fieldBytes;
  int64_t group = width * substeps, perByte = getFieldsPerByte(),
          stepsPerRun = getStepsPerRun();
  auto packStrip = [&](int64_t filter, int64_t count, int64_t pitch, char *to) {
    for (int64_t step = 0, steps = getSteps(); step < steps;
         ++step, to += pitch * (substeps / perByte)) {
      int64_t fresh = step % stepsPerRun * group;
      int64_t first = std::min(fresh, run - group),
              start = step / stepsPerRun * run + first;
      for (int64_t k = fresh - first; k < group; ++k) {
        int64_t substep = k / width;
        writer.write(start + k, filter, count, substep % perByte,
                     to + substep / perByte * pitch + k % width * fieldBytes);
      }
    }
  };
  auto fill = [&](MutableArrayRef<char> packed) {
    std::memset(packed.data(), 0, packed.size());
    for (int64_t panel = 0; panel < panels.getNumPanels(); ++panel) {
      ArrayRef<Strip> strips =
          panel < panels.fullPanels ? panels.full : panels.rest;
      for (auto [i, strip] : llvm::enumerate(strips)) {
        int64_t start = locate(panel, i, 0).constant;
        packStrip(panel * panels.panelWidth + strip.offset, strip.lanes,
                  (locate(panel, i, 1).constant - start) * laneBytes,
                  &packed[start * laneBytes]);
      }
    }
  };
  int64_t size =
      locate(panels.fullPanels, 0, getVectors()).constant * laneBytes;
  return result = makeConstant(
             RankedTensorType::get(
                 size / static_cast<int64_t>(getElementBytes(element)),
                 element),
             fill);
}

Fields getPerBlock(const Stencil &stencil, const Fields &fields) {
  SmallVector<int64_t> strides = *fields.access.getStrides(
      {stencil.blocks, stencil.getDepth() / stencil.blocks, stencil.filters});
  return {fields.data, fields.bits,
          Access({stencil.blocks, stencil.filters}, {strides[0], strides[2]},
                 fields.access.getOffset())};
}

static SmallVector<double> addUpWeights(const Stencil &stencil) {
  // Some filters at a time stay in the cache, however the weights are stored.
  constexpr int64_t kFilters = 64;
  Matrix weights(stencil.constant->stored, stencil.getDepth(), stencil.filters);
  std::optional<Matrix> scales;
  if (stencil.scalesSums)
    scales.emplace(getPerBlock(stencil, *stencil.constant->scale),
                   stencil.blocks, stencil.filters);
  int64_t length = stencil.getDepth() / stencil.blocks;
  SmallVector<double> sums(stencil.filters);
  for (int64_t first = 0; first < stencil.filters; first += kFilters) {
    int64_t count = std::min(kFilters, stencil.filters - first);
    for (int64_t block = 0; block < stencil.blocks; ++block) {
      std::array<int64_t, kFilters> own = {};
      for (int64_t k = block * length; k < (block + 1) * length; ++k)
        for (int64_t i = 0, at = weights.locate(k, first); i < count;
             ++i, at += weights.columnStride)
          own[i] += weights.reader.getInt(at);
      for (int64_t i = 0; i < count; ++i)
        sums[first + i] +=
            static_cast<double>(own[i]) *
            (scales ? scales->reader.getFloat(scales->locate(block, first + i))
                    : 1);
    }
  }
  return sums;
}

ElementsAttr sumWeights(Derivations &known, const Stencil &stencil) {
  const Fields &weights = stencil.constant->stored;
  Builder b(weights.data.getContext());
  SmallVector<Attribute> how = {b.getDenseI64ArrayAttr(
      describe(weights, stencil.getDepth(), stencil.filters))};
  if (stencil.scalesSums) {
    Fields scales = getPerBlock(stencil, *stencil.constant->scale);
    how.append({scales.data, b.getDenseI64ArrayAttr(describe(
                                 scales, stencil.blocks, stencil.filters))});
  }
  ElementsAttr &result = known[{weights.data, b.getArrayAttr(how)}];
  if (!result) {
    SmallVector<double> sums = addUpWeights(stencil);
    result = makeFloatConstant(
        RankedTensorType::get(stencil.filters, b.getF64Type()),
        [&](int64_t i) { return sums[i]; });
  }
  return result;
}

} // namespace mlir::tosa_opt::codegen
