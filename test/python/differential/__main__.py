"""Compares tosa-run with LiteRT on random models. Needs tosa-opt, tosa-run and mlir-opt on PATH."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from tflite_builder import Graph

from . import families  # noqa: F401 (registers the recipes)
from .case import NoCase, draw_cases
from .forms import FORMS, is_excused, reshape_case
from .promises import Refusal
from .registry import RECIPES
from .support_table import support_table
from .toolchain import Failure, check, check_together

LONG_DRAW = 20_000
_BATCH = 32
# One batch in this many takes tosa-run's tuned path, which is slower to compile.
_TUNED_SHARE = 8


def _check_draws(draws, runner, form):
    """Returns {case name: fault} for some (recipe name, seed) pairs."""
    faults, groups = {}, {}
    drawn = draw_cases([(RECIPES[name], seed) for name, seed in draws])
    for (name, seed), case in zip(draws, drawn, strict=True):
        if isinstance(case, NoCase):
            faults[f"{name}@{seed}"] = f"draw: {case}"
        elif isinstance(case.promise, Refusal):
            groups[case.name] = [case]
        else:
            reshape_case(case, form)
            groups.setdefault((case.integer, case.dynamic), []).append(case)
    for cases in groups.values():
        for name, fault in check(cases, runner).items():
            faults[name + (f" --{runner}" if runner else "")] = fault
    return faults


def _plan(recipes, first_seed, count):
    """At least `count` (recipe name, seed) pairs, in rounds that each cover every recipe."""
    draws = []
    while len(draws) < count:
        draws += [(recipe.name, first_seed + len(draws)) for recipe in recipes]
    # Cases of one kind can mostly share a model.
    return sorted(draws, key=lambda draw: (RECIPES[draw[0]].kind, draw[1]))


def _summary(fault):
    lines = fault.strip().splitlines()
    line = next((line for line in lines if "error" in line.lower()), lines[0])
    return line if line == lines[0] else f"{lines[0].partition(':')[0]}: {line}"


def _run_draws(draws, jobs, runner, max_failures, form):
    batches = [draws[start : start + _BATCH] for start in range(0, len(draws), _BATCH)]
    runners = [runner or (None if (i + 1) % _TUNED_SHARE else "tuned") for i in range(len(batches))]
    failed = refused = 0
    with ProcessPoolExecutor(jobs) as pool:
        for faults in pool.map(_check_draws, batches, runners, [form] * len(batches)):
            for name, fault in faults.items():
                excused = is_excused(form, fault)
                verdict = "REFUSED" if excused else "FAIL"
                print(f"{verdict} {name}: {_summary(fault)[:400]}", flush=True)
                refused += excused
                failed += not excused
            if failed >= max_failures:
                pool.shutdown(cancel_futures=True)
                print(f"Stopped after {failed} failures; --max-failures allows more")
                return False
    print(f"{len(draws) - failed - refused} of {len(draws)} cases pass")
    return failed == 0


def _describe(operator):
    def tensor(t):
        if t is None:
            return "none"
        q = t.quantization
        scale = f" scale {q.scales[0]:.9g} zero {q.zero_points[0]}" if q else ""
        more = f" (first of {len(q.scales)})" if q and len(q.scales) > 1 else ""
        data = (
            "" if t.data is None else f" = {t.data.tolist() if t.data.size <= 10 else 'constant'}"
        )
        return f"{t.type}{list(t.shape)}{scale}{more}{data}"

    options = {k: v.name if isinstance(v, Graph) else v for k, v in operator.options.items()}
    lines = [f"{operator.name} {options or ''}"]
    lines += [f"  in  {tensor(t)}" for t in operator.inputs]
    return "\n".join(lines + [f"  out {tensor(t)}" for t in operator.outputs])


def _reproduce(name, seed, folder, runner, form):
    [case] = draw_cases([(RECIPES[name], seed)])
    if isinstance(case, NoCase):
        raise case
    reshape_case(case, form)
    folder.mkdir(parents=True, exist_ok=True)
    for operator in case.graph.operators:
        print(_describe(operator))
    for index, values in enumerate(case.expected):
        np.save(folder / f"expected{index}.npy", values)
    try:
        fault = check_together([case], folder, runner).get(case.name)
    except Failure as failure:
        fault = str(failure)
    print(f"{case.name}: {fault or 'passes'}\nIts files are in {folder}")
    return not fault


def _matches(recipe, globs):
    """A glob names recipes, or the module of their family."""
    names = (recipe.name, recipe.function.__module__.rpartition(".")[2])
    return any(fnmatchcase(name, glob) for name in names for glob in globs)


def main():
    parser = argparse.ArgumentParser("utils/differential", description=__doc__)
    add = parser.add_argument
    add(
        "--only",
        action="append",
        metavar="GLOB",
        help="recipes, as 'ADD.q*', or a family, as 'unary'",
    )
    add("--skip", action="append", default=[], metavar="GLOB", help="recipes to leave out")
    add("--cases", type=int, default=1, help="draw at least this many (default: one per recipe)")
    add("--long", action="store_const", dest="cases", const=LONG_DRAW, help=f"draw {LONG_DRAW}")
    add("--seed", type=int, default=0, help="the first seed")
    add("--jobs", type=int, default=1)
    for runner, where in [
        ("tuned", "the tuned path"),
        ("reference-model", "Arm's reference model"),
    ]:
        add(
            f"--{runner}",
            action="store_const",
            dest="runner",
            const=runner,
            help=f"run every case on {where}",
        )
    add("--max-failures", type=int, default=50, metavar="N", help="stop after N (default: 50)")
    add("--form", choices=FORMS, help="; ".join(f"{k}: {v}" for k, v in FORMS.items()))
    add("--list", action="store_true", help="print the recipes' names, and draw nothing")
    add("--case", metavar="RECIPE@SEED", help="run one case alone, and keep its files")
    add("--keep", type=Path, default=Path("build/case"), metavar="FOLDER", help="for --case")
    add("--support-table", action="store_true", help="print docs/tfl-operators.md")
    args = parser.parse_args()

    if args.support_table:
        print(support_table())
        return True
    if args.case:
        name, _, seed = args.case.partition("@")
        if name not in RECIPES or not seed.isdigit():
            parser.error(f"{args.case} is not RECIPE@SEED, such as ADD.qi8@0")
        return _reproduce(name, int(seed), args.keep, args.runner, args.form)
    recipes = [
        recipe
        for recipe in RECIPES.values()
        if _matches(recipe, args.only or ["*"]) and not _matches(recipe, args.skip)
    ]
    if not recipes:
        parser.error("no recipe matches --only")
    if args.list:
        print(*(recipe.name for recipe in recipes), sep="\n")
        return True
    return _run_draws(
        _plan(recipes, args.seed, args.cases), args.jobs, args.runner, args.max_failures, args.form
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
