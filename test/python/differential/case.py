"""Draws cases from recipes and seeds."""

import traceback
import zlib
from collections import Counter
from dataclasses import dataclass

from numpy.random import default_rng
from tflite_builder import Graph, reachable_graphs

from .draw import Draw, Setting
from .promises import Bound, Refusal, promise
from .reference import Rejected

_ATTEMPTS = 200


class NoCase(Exception):
    """No draw of a recipe is kept."""


@dataclass
class Case:
    # RECIPE@SEED. Every tensor's name starts with it.
    name: str
    operator: str
    graph: Graph
    inputs: list
    expected: list
    # For each float result, the magnitudes that its rounding errors are a share of.
    magnitudes: list
    promise: Bound | Refusal | None
    setting: Setting
    # The runtimes that gave the results of its operators.
    runtimes: set
    # A key of forms.FORMS, or None for the model as it was drawn.
    form: str | None = None

    def tensors(self):
        return [tensor for graph in reachable_graphs([self.graph]) for tensor in graph.tensors()]

    @property
    def integer(self):
        return not any(
            tensor.type[0] in "fcb" and tensor.type != "bool" for tensor in self.tensors()
        )

    @property
    def dynamic(self):
        return any(tensor.shape_signature for tensor in self.graph.inputs)


def _draw_once(recipe, seed, attempt, setting, tally):
    rng = default_rng([zlib.crc32(recipe.name.encode()), seed, attempt])
    draw = Draw(rng, recipe, setting, tally)
    results = draw.follow(recipe)
    graph = draw.graph
    graph.outputs = results if isinstance(results, list) else [results]
    case = Case(
        f"{recipe.name}@{seed}",
        recipe.operator,
        graph,
        [draw.values[tensor] for tensor in graph.inputs],
        [draw.values[tensor] for tensor in graph.outputs],
        [draw.magnitude(tensor) for tensor in graph.outputs],
        promise(recipe, "approximate" in setting.options.split()),
        setting,
        draw.reference.used,
    )
    for index, tensor in enumerate(case.tensors()):
        tensor.name = f"{case.name}/{index}"
    for index, callee in enumerate(reachable_graphs([graph])[1:]):
        callee.name = f"{case.name}/graph{index}"
    return case


def _draw_case(recipe, seed, setting, tally):
    for attempt in range(_ATTEMPTS):
        try:
            return _draw_once(recipe, seed, attempt, setting, tally)
        except Rejected as rejection:
            reason = rejection
        except Exception:
            return NoCase(traceback.format_exc())
    return NoCase(f"every draw is dropped: {reason}")


def draw_cases(draws, setting=None, tally=None):
    """A Case or a NoCase for each (recipe, seed). `tally` counts as `Draw.follow` says."""
    tally = Counter() if tally is None else tally
    return [_draw_case(recipe, seed, setting or Setting(), tally) for recipe, seed in draws]
