//===- Promotion.cpp - Choose the layers that need more bits --------------===//
//
// The possible promotions are ranked by their estimated effect. A bisection
// then finds how many of them are needed, by measuring real quantized models.
//
//===----------------------------------------------------------------------===//

#include "TFLiteConverter/Calibration/Promotion.h"

#include "TFLiteConverter/Calibration/Sensitivity.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include <map>

namespace mlir::tosa_opt::converter {

using tfl::Plan;
using tfl::Precision;

/// The ranges and the layers are chosen on the samples, so other inputs have a
/// little more error. The search aims at this share of the goal, if it can.
static constexpr double kMargin = 0.9;

namespace {
struct Step {
  Operation *op;
  Precision precision;
  /// The error that it takes away, for its cost.
  double worth;
  size_t position;
};

class Search {
public:
  Search(const Calibrated &model, const Judge &judge, const Plan &fixed,
         const Goal &goal);

  llvm::Expected<Plan> run();

private:
  bool hasKernel(Operation *op, Precision precision) const;
  Plan planAll(Precision precision) const;
  Plan makePlan(ArrayRef<Step> steps) const;
  /// Forbids each promotion in `plan` that the device cannot run. Returns
  /// whether there was any.
  llvm::Expected<bool> forbidUnsupported(const Plan &plan);
  std::vector<Step> listSteps(const Effects &effects) const;
  llvm::Expected<double> measure(ArrayRef<Step> steps);
  /// What keeps the error up when all is promoted, as the end of a message.
  StringRef explainFloor() const;
  llvm::Expected<Plan> chooseSteps(std::vector<Step> steps);

  const Calibrated &model;
  const Judge &judge;
  const Plan &fixed;
  const Goal &goal;
  Precision base;
  SmallVector<Operation *> layers;
  DenseSet<std::pair<Operation *, Precision>> forbidden;
  double baseError = 0;
};
} // namespace

Search::Search(const Calibrated &model, const Judge &judge, const Plan &fixed,
               const Goal &goal)
    : model(model), judge(judge), fixed(fixed), goal(goal),
      base(tfl::getBasePrecision(model.options)) {
  for (func::FuncOp function : model.signatures) {
    SetVector<Operation *> ops;
    for (Value value : accuracy::findComputedTensors(function))
      if (!accuracy::isConversion(value))
        ops.insert(value.getDefiningOp());
    for (Operation *op : ops)
      if (!fixed.contains(op) &&
          !(tfl::followsItsOperands(op) && tfl::onlyMovesData(op)) &&
          !tfl::getFloatOperands(op).empty())
        layers.push_back(op);
  }
}

bool Search::hasKernel(Operation *op, Precision precision) const {
  return tfl::becomesProduct(op, precision) ||
         tfl::getRangeRule(op, precision, !model.options.useUnsigned,
                           model.options.kernels) != tfl::RangeRule::None;
}

Plan Search::planAll(Precision precision) const {
  Plan plan = fixed;
  for (Operation *op : layers)
    plan[op] = precision;
  return plan;
}

Plan Search::makePlan(ArrayRef<Step> steps) const {
  Plan plan = fixed;
  for (const Step &step : steps)
    plan[step.op] = std::max(plan.lookup_or(step.op, base), step.precision);
  return plan;
}

llvm::Expected<bool> Search::forbidUnsupported(const Plan &plan) {
  if (!goal.device)
    return false;
  std::unique_ptr<Candidate> candidate;
  if (llvm::Error error = Candidate::create(model, plan).moveInto(candidate))
    return error;
  size_t before = forbidden.size();
  auto forbid = [&](Operation *op) {
    Operation *original = candidate->findOriginal(op);
    if (plan.contains(original) && !fixed.contains(original))
      forbidden.insert({original, plan.at(original)});
  };
  Device::Problems problems = goal.device->findProblems(candidate->getModule());
  for (Operation *op : llvm::make_first_range(problems)) {
    forbid(op);
    // A conversion is there for the layers that read it.
    if (isa<tfl::DequantizeOp, tfl::QuantizeOp>(op))
      llvm::for_each(op->getUsers(), forbid);
  }
  return forbidden.size() > before;
}

std::vector<Step> Search::listSteps(const Effects &effects) const {
  std::vector<Step> steps;
  for (auto [op, effect] : effects) {
    bool widens = base == Precision::EightBits && !model.options.useUnsigned &&
                  !tfl::getConstantTable(op) &&
                  hasKernel(op, Precision::Int16) &&
                  !forbidden.contains({op, Precision::Int16}) &&
                  effect.wide < effect.base;
    if (widens)
      steps.push_back(
          {op, Precision::Int16, effect.base - effect.wide, steps.size()});
    if (!goal.allowsFloat || !hasKernel(op, base) ||
        forbidden.contains({op, Precision::Float}))
      continue;
    // Float is the second choice, and the last if weights grow with it.
    double cost = tfl::getLayerOperands(op) || tfl::getConstantTable(op) ? 32
                  : widens                                               ? 4
                                                                         : 1;
    steps.push_back({op, Precision::Float,
                     (widens ? effect.wide : effect.base) / cost,
                     steps.size()});
  }
  llvm::sort(steps, [](const Step &a, const Step &b) {
    return std::tie(b.worth, a.precision, a.position) <
           std::tie(a.worth, b.precision, b.position);
  });
  return steps;
}

llvm::Expected<double> Search::measure(ArrayRef<Step> steps) {
  Plan plan = makePlan(steps);
  llvm::Expected<std::vector<OutputError>> errors = judge.measure(plan);
  if (!errors)
    return errors.takeError();
  double error = getWorstError(*errors);
  goal.say(llvm::formatv("with {0} of {1} layers promoted, the error is {2:f4}",
                         plan.size() - fixed.size(), layers.size(), error));
  return error;
}

StringRef Search::explainFloor() const {
  if (goal.device || !goal.allowsFloat)
    return ". The target allows only some types";
  if (model.options.inputType != tfl::TensorKind::Float ||
      model.options.outputType != tfl::TensorKind::Float)
    return ". Integer inputs and outputs have an error of their own, which "
           "FLOAT ones lack";
  return "";
}

llvm::Expected<Plan> Search::chooseSteps(std::vector<Step> steps) {
  // The errors for the first so many steps.
  std::map<size_t, double> errors = {{0, baseError}};
  double aim = kMargin * goal.maxError;
  for (size_t tooFew = 0, enough = steps.size() + 1; enough - tooFew > 1;) {
    size_t count = (tooFew + enough) / 2;
    if (llvm::Error error =
            measure(ArrayRef(steps).take_front(count)).moveInto(errors[count]))
      return error;
    (errors[count] <= aim ? enough : tooFew) = count;
  }
  double least = llvm::min_element(errors, llvm::less_second())->second;
  if (least > goal.maxError)
    return makeError("no promotion of layers brings the error down to {0:e2}: "
                     "the least was {1:e2}{2}",
                     goal.maxError, least, explainFloor());
  if (least > aim)
    aim = goal.maxError;
  steps.resize(llvm::find_if(errors, [&](auto entry) {
                 return entry.second <= aim;
               })->first);

  // One of the last steps may have been of less use than it seemed. Each try
  // takes as long as the model is.
  size_t tries = std::clamp<size_t>(1000 / layers.size(), 2, 32);
  for (size_t i = steps.size() - 1; i-- > 0 && tries-- > 0;) {
    std::vector<Step> fewer = steps;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    llvm::Expected<double> error = measure(fewer);
    if (!error)
      return error.takeError();
    if (*error <= aim)
      steps = fewer;
  }
  return makePlan(steps);
}

llvm::Expected<Plan> Search::run() {
  if (llvm::Error error = measure({}).moveInto(baseError))
    return error;
  if (baseError <= goal.maxError)
    return fixed;

  std::unique_ptr<Candidate> narrow, wide;
  if (llvm::Error error = Candidate::create(model, fixed).moveInto(narrow))
    return error;
  if (llvm::Error error =
          Candidate::create(model, model.options.useUnsigned
                                       ? fixed
                                       : planAll(Precision::Int16))
              .moveInto(wide))
    return error;
  llvm::Expected<Effects> effects = estimateEffects(
      model, layers, *narrow, *wide, [&](size_t done, size_t total) {
        if (done % 100 == 0 || done == total)
          goal.say(llvm::formatv("tried {0} of {1} layers on a sample", done,
                                 total));
      });
  if (!effects)
    return effects.takeError();

  for (Precision precision : {Precision::Int16, Precision::Float})
    if (llvm::Error error = forbidUnsupported(planAll(precision)).takeError())
      return error;
  // A device may lack a conversion that only a mixed model has.
  while (true) {
    llvm::Expected<Plan> plan = chooseSteps(listSteps(*effects));
    if (!plan)
      return plan;
    llvm::Expected<bool> isUnsupported = forbidUnsupported(*plan);
    if (!isUnsupported)
      return isUnsupported.takeError();
    if (!*isUnsupported)
      return plan;
  }
}

llvm::Expected<Plan> promoteLayers(const Calibrated &model, const Judge &judge,
                                   const Plan &fixed, const Goal &goal) {
  return Search(model, judge, fixed, goal).run();
}

} // namespace mlir::tosa_opt::converter
