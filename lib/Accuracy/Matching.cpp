//===- Matching.cpp - The same tensor in two versions of a model ----------===//

#include "Accuracy/Matching.h"

#include "Accuracy/Probe.h"
#include "Runner/Signature.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::accuracy {

bool isConversion(Value value) {
  return isa_and_present<tfl::DequantizeOp, tfl::QuantizeOp>(
      value.getDefiningOp());
}

static bool haveOneShape(Value a, Value b) {
  return succeeded(verifyCompatibleShape(a.getType(), b.getType()));
}

static SmallVector<Pair> matchInOrder(ArrayRef<Value> reference,
                                      ArrayRef<Value> candidate) {
  if (!llvm::equal(reference, candidate, [](Value a, Value b) {
        return a.getDefiningOp()->getName() == b.getDefiningOp()->getName() &&
               haveOneShape(a, b);
      }))
    return {};
  SmallVector<Pair> pairs;
  for (auto [a, b] : llvm::zip_equal(reference, candidate))
    pairs.emplace_back(a, b);
  return pairs;
}

/// "" for a tensor that only has the number that the exporter gave it.
static StringRef getName(Value value) {
  StringRef name =
      getTensorName(value.getLoc(), cast<OpResult>(value).getResultNumber());
  return name.starts_with("t") && llvm::all_of(name.drop_front(), llvm::isDigit)
             ? ""
             : name;
}

static Value skipConversions(Value value) {
  while (isConversion(value))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

static SmallVector<Pair> matchByName(ArrayRef<Value> reference,
                                     ArrayRef<Value> candidate) {
  // A name that two tensors share names neither.
  DenseMap<StringRef, Value> named;
  for (Value value : reference)
    if (auto [entry, isNew] = named.try_emplace(getName(value), value); !isNew)
      entry->second = nullptr;
  named.erase("");
  // An output's name is on the conversion that follows its layer.
  DenseMap<Value, Value> partners;
  for (Value value : candidate)
    if (Value partner = named.lookup(getName(value));
        partner && haveOneShape(partner, value))
      partners.try_emplace(skipConversions(value), partner);
  SmallVector<Pair> pairs;
  for (Value value : candidate)
    if (Value partner = partners.lookup(value))
      pairs.emplace_back(partner, value);
  return pairs;
}

static SmallVector<Pair> matchLayers(func::FuncOp reference,
                                     func::FuncOp candidate) {
  SmallVector<Value> first = findComputedTensors(reference),
                     second = findComputedTensors(candidate);
  SmallVector<Pair> pairs = matchInOrder(first, second);
  if (pairs.empty())
    pairs =
        matchInOrder(llvm::filter_to_vector(first, std::not_fn(isConversion)),
                     llvm::filter_to_vector(second, std::not_fn(isConversion)));
  return pairs.empty() ? matchByName(first, second) : pairs;
}

/// For each port of the candidate, the index of the reference's.
static llvm::Expected<SmallVector<size_t>>
matchPorts(ArrayRef<Port> reference, ArrayRef<Port> candidate, StringRef kind) {
  if (reference.size() != candidate.size())
    return makeError("one model has {0} {1}(s), but the other has {2}",
                     reference.size(), kind, candidate.size());
  auto positions = llvm::to_vector(llvm::seq(reference.size()));
  SmallVector<size_t> indices;
  for (const Port &port : candidate)
    indices.push_back(llvm::find_if(reference,
                                    [&](const Port &other) {
                                      return !port.names.empty() &&
                                             llvm::is_contained(
                                                 other.names,
                                                 port.names.front());
                                    }) -
                      reference.begin());
  if (!std::is_permutation(indices.begin(), indices.end(), positions.begin()))
    indices = positions;
  for (auto [port, index] : llvm::zip_equal(candidate, indices))
    if (failed(verifyCompatibleShape(port.type, reference[index].type)))
      return makeError("{0} is {1} in one model, but {2} in the other",
                       port.label, describeType(reference[index].type),
                       describeType(port.type));
  return indices;
}

llvm::Expected<Matching> matchFunctions(func::FuncOp reference,
                                        func::FuncOp candidate) {
  Signature first, second;
  Matching matching;
  SmallVector<size_t> outputs;
  if (llvm::Error error = Signature::get(reference).moveInto(first))
    return error;
  if (llvm::Error error = Signature::get(candidate).moveInto(second))
    return error;
  if (llvm::Error error = matchPorts(first.inputs, second.inputs, "input")
                              .moveInto(matching.inputs))
    return error;
  if (llvm::Error error =
          matchPorts(first.outputs, second.outputs, "output").moveInto(outputs))
    return error;
  for (auto [i, index] : llvm::enumerate(outputs)) {
    matching.outputs.emplace_back(reference.front().back().getOperand(index),
                                  candidate.front().back().getOperand(i));
    ArrayRef<StringRef> names = first.outputs[index].names;
    matching.outputNames.push_back(names.empty() ? "" : names.front());
  }
  matching.layers = matchLayers(reference, candidate);
  return matching;
}

llvm::Expected<Arrays> convertInputs(ArrayRef<Array> inputs,
                                     func::FuncOp reference,
                                     func::FuncOp candidate,
                                     const Matching &matching) {
  Arrays converted;
  for (auto [type, index] :
       llvm::zip_equal(candidate.getArgumentTypes(), matching.inputs)) {
    llvm::Expected<Array> input =
        convertReals(inputs[index], reference.getArgumentTypes()[index], type);
    if (!input)
      return input.takeError();
    converted.push_back(*input);
  }
  return converted;
}

} // namespace mlir::tosa_opt::accuracy
