"""Compares tosa-run with LiteRT on random models. Needs tosa-opt, tosa-run and mlir-opt on PATH."""

import argparse
import functools
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np
from litert_oracle import RUNTIMES
from tflite_builder import Graph

from . import families  # noqa: F401 (registers the recipes)
from .case import NoCase, draw_cases
from .draw import Setting
from .drops import report_drops
from .forms import FORMS, is_excused, reshape_case
from .promises import Refusal
from .registry import RECIPES
from .support_table import support_table
from .toolchain import Failure, check, check_together
from .twists import TWISTS

LONG_DRAW = 20_000
_BATCH = 32


def _suits(case, target):
    """Whether the case says anything about a target. For an NPU, floats do not."""
    has_floats = not case.integer and target.startswith("ethos")
    return not (has_floats or case.dynamic or isinstance(case.promise, Refusal))


def _check_draws(draws, runner, form, setting):
    """For some (recipe name, seed) pairs: {case name: fault}, and counts of drops and runtimes.

    A case that is left out has the fault None.
    """
    faults, groups, tally, runtimes = {}, {}, Counter(), Counter()
    drawn = draw_cases([(RECIPES[name], seed) for name, seed in draws], setting, tally)
    for (name, seed), case in zip(draws, drawn, strict=True):
        if isinstance(case, NoCase):
            faults[f"{name}@{seed}"] = f"draw: {case}"
        elif setting.target and not _suits(case, setting.target):
            faults[case.name] = None
        elif isinstance(case.promise, Refusal):
            groups[case.name] = [case]
        else:
            runtimes.update(case.runtimes)
            reshape_case(case, form)
            groups.setdefault((case.integer, case.dynamic), []).append(case)
    for cases in groups.values():
        for name, fault in check(cases, runner).items():
            faults[name + (f" --{runner}" if runner else "")] = fault
    return faults, tally, runtimes


def _plan(recipes, first_seed, count):
    """At least `count` (recipe name, seed) pairs, in rounds that each cover every recipe."""
    draws = []
    while len(draws) < count:
        draws += [(recipe.name, first_seed + len(draws)) for recipe in recipes]
    # Cases of one kind can mostly share a model.
    return sorted(draws, key=lambda draw: (RECIPES[draw[0]].kind, draw[1]))


def _summary(fault):
    lines = fault.strip().splitlines()
    line = next((line for line in lines if re.search("error|Error:", line)), lines[0])
    return line if line == lines[0] else f"{lines[0].partition(':')[0]}: {line}"


def _run_draws(draws, setting, args):
    batches = [draws[start : start + _BATCH] for start in range(0, len(draws), _BATCH)]
    # The tuned path is tosa-run's default, and plain loops are quicker to compile.
    runners = [args.runner or (None if i % 2 else "tuned") for i in range(len(batches))]
    check_batch = functools.partial(_check_draws, form=args.form, setting=setting)
    failed = refused = left_out = 0
    tally, runtimes = Counter(), Counter()
    with ProcessPoolExecutor(args.jobs) as pool:
        for faults, batch_tally, batch_runtimes in pool.map(check_batch, batches, runners):
            tally += batch_tally
            runtimes += batch_runtimes
            left_out += sum(fault is None for fault in faults.values())
            for name, fault in faults.items():
                if fault is None:
                    continue
                excused = is_excused(args.form or setting.twist, fault)
                verdict = "REFUSED" if excused else "FAIL"
                print(f"{verdict} {name}: {_summary(fault)[:400]}", flush=True)
                refused += excused
                failed += not excused
            if failed >= args.max_failures:
                pool.shutdown(cancel_futures=True)
                print(f"Stopped after {failed} failures; --max-failures allows more")
                return False
    # Kernels are free to reject what a twist makes.
    drops_few = report_drops(tally, judge=not setting.twist)
    for runtime, count in sorted(runtimes.items()):
        print(f"{count} cases have results from {runtime}")
    tuned = sum(len(b) for b, runner in zip(batches, runners, strict=True) if runner == "tuned")
    count = len(draws) - left_out
    tail = f"{refused} are refused" if setting.target else f"{tuned} took the tuned path"
    print(f"{count - failed - refused} of {count} cases pass; {tail}")
    return failed == 0 and drops_few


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


def _reproduce(name, seed, folder, runner, form, setting):
    [case] = draw_cases([(RECIPES[name], seed)], setting)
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
    print(f"Its results are from {' and '.join(sorted(case.runtimes)) or 'its definition'}")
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
    add("--kernels", choices=RUNTIMES, default=RUNTIMES[0], help="whose results to expect")
    add("--twist", choices=TWISTS, help="; ".join(f"{k}: {v}" for k, v in TWISTS.items()))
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
    add("--target", help="convert for this device, which may refuse a case by its operator")
    add(
        "--compile",
        action="store_const",
        dest="runner",
        const="compile",
        help="give each case to the target's compiler, and do not run it",
    )
    add("--options", default="", help="more options for the pipeline, such as loops=unroll")
    add("--max-failures", type=int, default=50, metavar="N", help="stop after N (default: 50)")
    add("--form", choices=FORMS, help="; ".join(f"{k}: {v}" for k, v in FORMS.items()))
    add("--list", action="store_true", help="print the recipes' names, and draw nothing")
    add("--case", metavar="RECIPE@SEED", help="run one case alone, and keep its files")
    add("--keep", type=Path, default=Path("build/case"), metavar="FOLDER", help="for --case")
    add("--support-table", action="store_true", help="print docs/tfl-operators.md")
    args = parser.parse_args()
    setting = Setting(args.kernels, args.twist, args.target, args.options)

    if args.support_table:
        print(support_table())
        return True
    if args.case:
        name, _, seed = args.case.partition("@")
        if name not in RECIPES or not seed.isdigit():
            parser.error(f"{args.case} is not RECIPE@SEED, such as ADD.qi8@0")
        return _reproduce(name, int(seed), args.keep, args.runner, args.form, setting)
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
    return _run_draws(_plan(recipes, args.seed, args.cases), setting, args)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
