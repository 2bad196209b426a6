"""The recipes: how to draw a case of each operator, in each type that LiteRT runs it in."""

from collections.abc import Callable
from dataclasses import dataclass

# A kind is an element type of tflite_builder, with a leading `q` if it is quantized.
QUANTIZED = "qi8 qu8 qi16"


@dataclass(frozen=True)
class Recipe:
    operator: str
    kind: str
    # Tells apart several recipes for one operator and kind.
    variant: str
    # Takes a Draw, adds operators to it and returns the result or a list of results.
    function: Callable
    # The recipe can take an earlier operator's result, through `Draw.source`, and in float it
    # does not magnify a rounding error in it.
    chains: bool

    @property
    def name(self):
        return ".".join(filter(None, (self.operator, self.kind, self.variant)))


RECIPES: dict[str, Recipe] = {}


def recipe(kinds_by_operators, variant="", chains=False):
    """Registers a function under {"OPERATOR OPERATOR": "kind kind", ...}."""

    def register(function):
        for operators, kinds in kinds_by_operators.items():
            for operator in operators.split():
                for kind in kinds.split():
                    entry = Recipe(operator, kind, variant, function, chains)
                    assert entry.name not in RECIPES, f"{entry.name} has two recipes"
                    RECIPES[entry.name] = entry
        return function

    return register
