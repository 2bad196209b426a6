# RUN: %python %s

"""LiteRT gives identical results on an exported model, for each operator that it runs."""

import itertools

import numpy as np
from differential import families  # noqa: F401
from differential.case import draw_cases
from differential.registry import RECIPES
from litert_oracle import run_litert
from tflite_builder import BUILTINS, Graph, build, serialize
from translate import operators, translate, unpack

STABLEHLO_KERNELS = "ADD AND COMPOSITE GATHER MAXIMUM MINIMUM MULTIPLY PAD REDUCE_WINDOW SCATTER"
# LiteRT has no kernel for the first three, and the dialect no definition of the rest.
LEFT_OUT = """CALL CONCAT_EMBEDDINGS DELEGATE EMBEDDING_LOOKUP_SPARSE HASHTABLE HASHTABLE_FIND
    HASHTABLE_IMPORT HASHTABLE_LOOKUP HASHTABLE_SIZE LSH_PROJECTION MULTINOMIAL
    RANDOM_STANDARD_NORMAL RANDOM_UNIFORM SKIP_GRAM"""

# The operators take turns among their types.
chosen = []
recipes = sorted(RECIPES.values(), key=lambda recipe: recipe.name)
for name, group in itertools.groupby(recipes, lambda recipe: recipe.operator):
    plain = [r for r in group if not r.variant and (r.kind != "bool" or name[:8] != "REDUCE_M")]
    has_kernel = name.removeprefix("STABLEHLO_") in [name, *STABLEHLO_KERNELS.split()]
    if plain and name in BUILTINS and has_kernel and name not in LEFT_OUT.split():
        chosen.append((plain[len(chosen) % len(plain)], 0))


def check(cases, optimized):
    """Runs the cases as one model, and returns the number of its different operators."""
    graph, inputs, owners = Graph(), [], []
    for case in cases:
        graph.inputs += case.graph.inputs
        graph.outputs += case.graph.outputs
        graph.operators += case.graph.operators
        inputs += case.inputs
        owners += [case.name] * len(case.graph.outputs)
    source = serialize(build(graph))
    exported = translate(translate(source, "--import-tflite"), "--export-tflite")
    wanted, got = (run_litert(model, inputs, 2, optimized) for model in (source, exported))
    for name, want, have in zip(owners, wanted, got, strict=True):
        np.testing.assert_array_equal(have, want, name, strict=True)
    return len(dict(operators(unpack(exported))))


# Only the optimized set has every operator, but its CONV_3D differs from run to run.
cases = draw_cases(chosen)
assert check([case for case in cases if case.operator != "CONV_3D"], optimized=True) > 140
assert check([case for case in cases if case.operator == "CONV_3D"], optimized=False) == 1
