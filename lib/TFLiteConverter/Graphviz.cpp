//===- Graphviz.cpp - A model as a DOT graph ------------------------------===//

#include "TFLiteConverter/Graphviz.h"

#include "Dialect/TF/IR/Node.h"
#include "Support/Boundary.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace mlir::tosa_opt::converter {

/// A shape and element type, as `1x8x8x3 i8 (0.0235, -128)`.
static std::string describeType(Type type) {
  std::string text;
  llvm::raw_string_ostream os(text);
  auto tensor = dyn_cast<TensorType>(type);
  if (tensor && !tensor.hasRank()) {
    os << "* ";
  } else if (tensor && tensor.getRank() > 0) {
    llvm::interleave(
        tensor.getShape(), os,
        [&](int64_t size) {
          ShapedType::isDynamic(size) ? os << "?" : os << size;
        },
        "x");
    os << " ";
  }
  Type element = getElementTypeOrSelf(type);
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  if (!quantized) {
    os << element;
    return text;
  }
  os << (quantized.isSigned() ? "i" : "u")
     << quantized.getStorageTypeIntegralWidth();
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element))
    os << llvm::format(" (%.3g, ", uniform.getScale()) << uniform.getZeroPoint()
       << ")";
  else
    os << " per channel";
  return text;
}

/// Whether `op` is left out of the picture, for only giving a constant.
static bool isConstant(Operation *op) {
  // A chain of this length covers a weight that is copied and converted.
  for (int depth = 0; op && depth < 4; ++depth) {
    if (isa<tfl::ConstOp, tfl::QConstOp, tfl::SparseConstOp,
            tfl::SparseQConstOp, tfl::NoValueOp>(op) ||
        op->hasTrait<OpTrait::ConstantLike>() || tf::isOperator(op, {"Const"}))
      return true;
    if (op->getNumOperands() != 1 ||
        !(isa<tfl::DequantizeOp, tfl::DensifyOp>(op) ||
          tf::isOperator(op, {"Identity"})))
      return false;
    op = op->getOperand(0).getDefiningOp();
  }
  return false;
}

static StringRef getColor(Operation *op) {
  std::string lower = op->getName().stripDialect().lower();
  auto has = [&](ArrayRef<StringRef> parts) {
    return llvm::any_of(
        parts, [&](StringRef part) { return StringRef(lower).contains(part); });
  };
  if (has({"conv", "fully_connected", "matmul", "lstm", "rnn", "svdf"}))
    return "#cfe2f3";
  if (has({"quant"}))
    return "#fff2cc";
  return has({"custom"}) ? "#f4cccc" : "#f3f3f3";
}

namespace {
class Printer {
public:
  explicit Printer(raw_ostream &os) : os(os) {}
  void print(ModuleOp module);

private:
  void printLabel(ArrayRef<std::string> lines);
  unsigned printNode(ArrayRef<std::string> lines, StringRef color,
                     ValueRange operands);
  void printOp(Operation *op);
  void printRegion(Region &region, StringRef title);

  raw_ostream &os;
  unsigned count = 0;
  DenseMap<Value, unsigned> nodes;
  /// A node belongs to the first cluster that mentions it, so edges come last.
  SmallVector<std::pair<Value, unsigned>> edges;
};
} // namespace

void Printer::printLabel(ArrayRef<std::string> lines) {
  constexpr size_t kMaxWidth = 44;
  os << "label=\"";
  for (StringRef line : lines) {
    if (line.empty())
      continue;
    // A long name loses its start, since names mostly differ at their ends.
    if (line.size() > kMaxWidth)
      os << "...";
    for (unsigned char c : line.take_back(kMaxWidth)) {
      if (c == '"' || c == '\\')
        os << '\\' << c;
      else if (c == '&')
        os << "&amp;";
      else if (llvm::isPrint(c))
        os << c;
      else
        os << "\\\\" << llvm::format_hex_no_prefix(c, 2, /*Upper=*/true);
    }
    os << "\\n";
  }
  os << '"';
}

unsigned Printer::printNode(ArrayRef<std::string> lines, StringRef color,
                            ValueRange operands) {
  os << "  n" << count << " [";
  printLabel(lines);
  os << ", fillcolor=\"" << color << "\"];\n";
  for (Value operand : operands)
    edges.emplace_back(operand, count);
  return count++;
}

void Printer::printOp(Operation *op) {
  SmallVector<std::string> lines = {op->getName().getStringRef().str()};
  if (auto custom = dyn_cast<tfl::CustomOp>(op))
    lines.front() += " " + custom.getCustomCode().str();
  if (auto activation =
          op->getAttrOfType<StringAttr>("fused_activation_function");
      activation && activation != "NONE")
    lines.front() += " + " + activation.str();
  lines.emplace_back(tf::getOperatorName(op).empty()
                         ? getTensorName(op->getLoc())
                         : tf::getNodeName(op));
  constexpr size_t kMaxLines = 8;
  for (Value operand : op->getOperands()) {
    if (lines.size() == kMaxLines || isa<NoneType>(operand.getType()) ||
        !isConstant(operand.getDefiningOp()))
      continue;
    if (auto restored = operand.getDefiningOp<tfl::DequantizeOp>())
      operand = restored.getInput();
    lines.push_back("const " + describeType(operand.getType()));
  }
  unsigned node = printNode(lines, getColor(op), op->getOperands());
  for (Value result : op->getResults())
    nodes[result] = node;
  for (Region &region : op->getRegions())
    if (!region.empty())
      printRegion(region, lines.front() + " " +
                              std::to_string(region.getRegionNumber()));
}

void Printer::printRegion(Region &region, StringRef title) {
  constexpr StringLiteral kBoundaryColor = "#d9ead3";
  os << "  subgraph cluster_" << count++ << " {\n  ";
  printLabel(title.str());
  os << ";\n";
  auto function = dyn_cast<func::FuncOp>(region.getParentOp());
  for (auto [i, argument] : llvm::enumerate(region.getArguments()))
    nodes[argument] =
        printNode({"input " + std::to_string(i),
                   function ? boundary::getInputName(function, i).str() : ""},
                  kBoundaryColor, {});
  for (Operation &op : region.getOps()) {
    if (isConstant(&op))
      continue;
    if (!op.hasTrait<OpTrait::IsTerminator>()) {
      printOp(&op);
      continue;
    }
    for (auto [i, value] : llvm::enumerate(op.getOperands()))
      printNode({"output " + std::to_string(i),
                 isa<func::ReturnOp>(op)
                     ? boundary::getOutputName(function, i).str()
                     : ""},
                kBoundaryColor, value);
  }
  os << "  }\n";
}

void Printer::print(ModuleOp module) {
  os << "digraph model {\n"
        "  graph [fontname=Helvetica, color=gray, ranksep=0.2];\n"
        "  node [fontname=Helvetica, fontsize=11, shape=box, "
        "style=\"filled,rounded\"];\n"
        "  edge [fontname=Helvetica, fontsize=9, arrowsize=0.7];\n";
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      printRegion(function.getBody(), function.getName());
  for (auto [value, user] : edges) {
    if (auto source = nodes.find(value); source != nodes.end()) {
      os << "  n" << source->second << " -> n" << user << " [";
      printLabel(" " + describeType(value.getType()));
      os << "];\n";
    }
  }
  os << "}\n";
}

void printGraphviz(ModuleOp module, raw_ostream &os) {
  Printer(os).print(module);
}

} // namespace mlir::tosa_opt::converter
