//===- Products.cpp - TF matrix products and Einsum -----------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::tf {

using namespace tfl;

/// Whether `value` is a float constant, perhaps behind a FakeQuant.
static bool isWeights(Value value) {
  while (Operation *op = value.getDefiningOp()) {
    if (op->getNumOperands() == 0 ||
        !(isFakeQuant(op) || isa<ReshapeOp, TransposeOp>(op)))
      break;
    value = op->getOperand(0);
  }
  return getConstant(value) && isa<FloatType>(getElementTypeOrSelf(value));
}

/// Multiplies matrices. A matrix of weights makes it a fully connected layer,
/// which has room for a bias.
static Value multiply(RuleContext &b, Value x, Value y, bool transposeX,
                      bool transposeY) {
  b.requireSameElements({x, y});
  b.require(!isa<ComplexType>(getElementTypeOrSelf(x)),
            "cannot multiply complex matrices");
  if (!isWeights(y) || b.getRank(y) != 2 || b.getRank(x) < 2)
    return b.make<BatchMatMulOp>(
        {x, y}, {{"adj_x", transposeX}, {"adj_y", transposeY}});
  int64_t rank = b.getRank(x);
  if (transposeX) {
    Dims order = listAxes(rank);
    std::swap(order[rank - 2], order[rank - 1]);
    x = b.transpose(x, order);
  }
  Value filter = transposeY ? y : b.transpose(y, {1, 0});
  Dims rows = b.getShape(x, rank, "input");
  int64_t depth = b.getShape(filter, 2, "weights")[1];
  b.require(rows.back() == kUnknown || rows.back() == depth,
            "cannot multiply " + formatDims(rows) + " by a matrix of " +
                Twine(depth) + " rows");
  return b.make<FullyConnectedOp>({x, filter, b.none()},
                                  {{"keep_num_dims", rank != 2}});
}

static Results matMul(RuleContext &b) {
  b.getShape(b.getOperand(0), 2, "first operand");
  b.getShape(b.getOperand(1), 2, "second operand");
  return multiply(b, b.getOperand(0), b.getOperand(1), b.getBool("transpose_a"),
                  b.getBool("transpose_b"));
}

static Results batchMatMul(RuleContext &b) {
  Value x = b.getOperand(0), y = b.getOperand(1);
  // The third version may accumulate in a wider type.
  if (isOperator(b.getOp(), {"BatchMatMulV3"})) {
    x = b.cast(x, b.getResultElement());
    y = b.cast(y, b.getResultElement());
  }
  return multiply(b, x, y, b.getBool("adj_x"), b.getBool("adj_y"));
}

//===----------------------------------------------------------------------===//
// Einsum
//===----------------------------------------------------------------------===//

namespace {

/// A name for each dimension: a letter, or for those under an ellipsis their
/// distance from its end, negated.
using Labels = Dims;

/// A tensor and the labels of its dimensions.
struct Term {
  Value value;
  Labels labels;

  bool has(int64_t label) const { return llvm::is_contained(labels, label); }
  Dims getAxes(ArrayRef<int64_t> wanted) const {
    Dims axes;
    for (int64_t label : wanted)
      axes.push_back(llvm::find(labels, label) - labels.begin());
    return axes;
  }
  Dims getSizes(RuleContext &b, ArrayRef<int64_t> wanted) const {
    Dims shape = b.getShape(value, labels.size(), "operand");
    return llvm::map_to_vector<6>(getAxes(wanted),
                                  [&](int64_t axis) { return shape[axis]; });
  }
};

} // namespace

static Dims join(ArrayRef<int64_t> a, ArrayRef<int64_t> b,
                 ArrayRef<int64_t> c = {}) {
  Dims all(a);
  llvm::append_range(all, b);
  llvm::append_range(all, c);
  return all;
}

/// Reads one subscript, whose ellipsis stands for `hidden` dimensions.
static Labels parseLabels(RuleContext &b, StringRef text, int64_t hidden) {
  Labels labels;
  while (!text.empty()) {
    if (text.consume_front("...")) {
      llvm::append_range(labels, llvm::seq<int64_t>(-hidden, 0));
      continue;
    }
    b.require(llvm::isAlnum(text.front()), "has a malformed equation");
    labels.push_back(text.front());
    text = text.drop_front();
  }
  for (int64_t label : labels)
    b.require(llvm::count(labels, label) == 1,
              "cannot repeat a label within one subscript");
  return labels;
}

/// Sums over the labels that are in neither `a` nor `c`.
static void sumUnused(RuleContext &b, Term &term, ArrayRef<int64_t> a,
                      ArrayRef<int64_t> c) {
  Labels kept, dropped;
  for (int64_t label : term.labels)
    (llvm::is_contained(a, label) || llvm::is_contained(c, label) ? kept
                                                                  : dropped)
        .push_back(label);
  if (!dropped.empty())
    term = {b.make<SumOp>({term.value, b.ints(term.getAxes(dropped))}), kept};
}

/// `term` as matrices: its `batch` dimensions, its `rows` and its `columns`.
static Value asMatrices(RuleContext &b, const Term &term,
                        ArrayRef<int64_t> batch, ArrayRef<int64_t> rows,
                        ArrayRef<int64_t> columns) {
  Value ordered =
      b.transpose(term.value, term.getAxes(join(batch, rows, columns)));
  if (rows.size() == 1 && columns.size() == 1)
    return ordered;
  return b.reshape(ordered, join(term.getSizes(b, batch),
                                 {multiplySizes(term.getSizes(b, rows)),
                                  multiplySizes(term.getSizes(b, columns))}));
}

/// Multiplies two terms, summing over the shared labels that `output` lacks.
static Term contract(RuleContext &b, const Term &x, const Term &y,
                     ArrayRef<int64_t> output) {
  Labels batch, rows, columns, summed;
  for (int64_t label : output)
    (!y.has(label) ? rows : x.has(label) ? batch : columns).push_back(label);
  for (int64_t label : x.labels)
    if (!llvm::is_contained(output, label))
      summed.push_back(label);
  b.require(succeeded(verifyCompatibleShape(x.getSizes(b, summed),
                                            y.getSizes(b, summed))),
            "has operands that disagree on the size of a label");

  // Rows in the operand's own order need no transpose before the product.
  auto sortAsIn = [](const Term &term, Labels &labels) {
    llvm::sort(labels, [&](int64_t p, int64_t q) {
      return term.getAxes(p) < term.getAxes(q);
    });
  };
  sortAsIn(x, rows);
  sortAsIn(y, columns);
  Value left = asMatrices(b, x, batch, rows, summed);
  Value right = asMatrices(b, y, batch, summed, columns);
  Value product =
      multiply(b, left, right, /*transposeX=*/false, /*transposeY=*/false);
  if (rows.size() != 1 || columns.size() != 1) {
    Dims shape = b.getShape(product, batch.size() + 2, "product");
    product =
        b.reshape(product, join(ArrayRef(shape).drop_back(2),
                                x.getSizes(b, rows), y.getSizes(b, columns)));
  }
  return {product, join(batch, rows, columns)};
}

static Results einsum(RuleContext &b) {
  std::string equation = b.getString("equation").str();
  llvm::erase(equation, ' ');
  auto [inputs, outputText] = StringRef(equation).split("->");
  SmallVector<StringRef, 2> subscripts(llvm::split(inputs, ','));
  if (inputs.size() == equation.size() || subscripts.size() > 2 ||
      subscripts.size() != b.getOperands().size())
    return b.fail("needs an equation with '->' and a subscript for each of "
                  "its one or two operands");

  SmallVector<Term, 2> terms;
  int64_t mostHidden = 0;
  for (auto [text, value] : llvm::zip_equal(subscripts, b.getOperands())) {
    int64_t named = text.size() - text.count('.');
    int64_t hidden = std::max<int64_t>(b.getRank(value) - named, 0);
    mostHidden = std::max(mostHidden, hidden);
    terms.push_back({value, parseLabels(b, text, hidden)});
    b.getShape(value, terms.back().labels.size(),
               ("subscript '" + text + "'").str());
  }
  Labels output = parseLabels(b, outputText, mostHidden);
  b.require(mostHidden == 0 || outputText.contains("..."),
            "needs an ellipsis in its output");
  for (int64_t label : output)
    b.require(terms.front().has(label) || terms.back().has(label),
              "has a label in its output that no operand has");
  if (b.hasFailed())
    return {};

  Term result = terms.front();
  if (terms.size() == 1) {
    sumUnused(b, result, output, {});
  } else {
    sumUnused(b, terms[0], output, terms[1].labels);
    sumUnused(b, terms[1], output, terms[0].labels);
    result = contract(b, terms[0], terms[1], output);
  }
  return b.transpose(result.value, result.getAxes(output));
}

ArrayRef<Rule> getProductRules() {
  static constexpr Rule rules[] = {
      {"BatchMatMul BatchMatMulV2 BatchMatMulV3", 2, batchMatMul},
      {"Einsum XlaEinsum", -1, einsum, "No label twice in one subscript."},
      {"MatMul", 2, matMul},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
