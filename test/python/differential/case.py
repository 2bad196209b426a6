"""Draws cases from recipes and seeds, in a child process, because LiteRT may crash on a draw."""

import contextlib
import ctypes
import itertools
import os
import signal
import traceback
import zlib
from dataclasses import dataclass
from multiprocessing import Pipe

from numpy.random import default_rng
from tflite_builder import Graph, reachable_graphs

from .draw import Draw
from .promises import Bound, Refusal, promise
from .reference import Rejected

_ATTEMPTS = 200
_M_PERTURB = -6
_SECONDS_PER_ATTEMPT = 30


class NoCase(Exception):
    """LiteRT runs no draw of a recipe."""


@dataclass
class Case:
    # RECIPE@SEED. Every tensor's name starts with it.
    name: str
    operator: str
    graph: Graph
    inputs: list
    expected: list
    promise: Bound | Refusal | None
    # In a chain, the largest float on the way, whose rounding error is passed on to the results.
    largest_step: float
    # A key of forms.FORMS, or None for the model as it was drawn.
    form: str | None = None

    def tensors(self):
        return [tensor for graph in reachable_graphs([self.graph]) for tensor in graph.tensors()]

    @property
    def integer(self):
        return not any(tensor.type[0] in "fc" for tensor in self.tensors())

    @property
    def dynamic(self):
        return any(tensor.shape_signature for tensor in self.graph.inputs)


def _largest_step(draw):
    steps = [t for operator in draw.graph.operators for t in operator.outputs if t.type == "f32"]
    return max((float(abs(draw.values[tensor]).max()) for tensor in steps), default=0)


def _draw_once(recipe, seed, attempt):
    rng = default_rng([zlib.crc32(recipe.name.encode()), seed, attempt])
    draw = Draw(rng, recipe)
    results = recipe.function(draw)
    graph = draw.graph
    graph.outputs = results if isinstance(results, list) else [results]
    case = Case(
        f"{recipe.name}@{seed}",
        recipe.operator,
        graph,
        [draw.values[tensor] for tensor in graph.inputs],
        [draw.values[tensor] for tensor in graph.outputs],
        promise(recipe),
        _largest_step(draw) if recipe.operator == "chain" else 0,
    )
    for index, tensor in enumerate(case.tensors()):
        tensor.name = f"{case.name}/{index}"
    for index, callee in enumerate(reachable_graphs([graph])[1:]):
        callee.name = f"{case.name}/graph{index}"
    return case


def _outcomes(draws, first_attempt):
    """One outcome for each attempt: a Case, a Rejected or a NoCase."""
    for recipe, seed in draws:
        for attempt in itertools.count(first_attempt):
            signal.alarm(_SECONDS_PER_ATTEMPT)
            try:
                outcome = _draw_once(recipe, seed, attempt)
            except Rejected as rejection:
                outcome = rejection
            except Exception:
                outcome = NoCase(traceback.format_exc())
            yield outcome
            if not isinstance(outcome, Rejected):
                break
        first_attempt = 0


def _in_child_process(generator):
    """Runs a generator in a child process. Yields its items until it ends or dies."""
    reader, writer = Pipe(duplex=False)
    pid = os.fork()
    if pid == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            # Some kernels read memory that they never wrote. This makes malloc give zeros.
            ctypes.CDLL(None).mallopt(_M_PERTURB, 0xFF)
            for item in generator:
                writer.send(item)
        finally:
            os._exit(0)
    writer.close()
    try:
        with reader, contextlib.suppress(EOFError):
            while True:
                yield reader.recv()
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def draw_cases(draws):
    """A Case or a NoCase for each (recipe, seed)."""
    results, attempt = [], 0
    while len(results) < len(draws):
        outcomes = _in_child_process(_outcomes(draws[len(results) :], attempt))
        with contextlib.closing(outcomes):
            for outcome in itertools.chain(outcomes, [Rejected("it crashes")]):
                if isinstance(outcome, Rejected):
                    attempt += 1
                    if attempt < _ATTEMPTS:
                        continue
                    results.append(NoCase(f"LiteRT runs no draw: {outcome}"))
                    attempt = 0
                    break
                results.append(outcome)
                attempt = 0
    return results
