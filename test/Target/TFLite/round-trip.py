# RUN: %python %s

"""A runtime gives identical results on an exported model, for each operator that it runs."""

import numpy as np
from differential import families  # noqa: F401
from differential.case import draw_cases
from differential.draw import Setting
from differential.registry import RECIPES
from litert_oracle import LITERT_1_2, LITERT_2_4, MICRO, run_litert
from tflite_builder import BUILTINS, Graph, build, serialize
from translate import operators, refuses, translate, unpack

STABLEHLO_KERNELS = "ADD AND COMPOSITE GATHER MAXIMUM MINIMUM MULTIPLY PAD REDUCE_WINDOW SCATTER"
# LiteRT has no kernel for the first three, and the dialect no definition of the rest.
LEFT_OUT = """CALL CONCAT_EMBEDDINGS DELEGATE EMBEDDING_LOOKUP_SPARSE HASHTABLE HASHTABLE_FIND
    HASHTABLE_IMPORT HASHTABLE_LOOKUP HASHTABLE_SIZE LSH_PROJECTION MULTINOMIAL
    RANDOM_STANDARD_NORMAL RANDOM_UNIFORM SKIP_GRAM"""

NEW_FORMS = ("by_int8", "int16_weights", "int2", "to_packed")


def draw(kernels, keeps):
    """A case of each recipe that `keeps`, if it has results from this runtime alone."""
    recipes = [
        recipe
        for name, recipe in sorted(RECIPES.items())
        if recipe.operator in BUILTINS.keys() - LEFT_OUT.split()
        and recipe.operator.removeprefix("STABLEHLO_")
        in [recipe.operator, *STABLEHLO_KERNELS.split()]
        # These become or hold the builtin ADD or the like, which LiteRT 1.2 lacks for f16.
        and not (recipe.operator.startswith(("STABLEHLO_", "WHILE")) and recipe.kind == "f16")
        and keeps(recipe)
    ]
    cases = draw_cases([(recipe, 0) for recipe in recipes], Setting(kernels))
    return [case for case in cases if case.runtimes == {kernels}]


def merge(cases):
    graph = Graph()
    for case in cases:
        graph.inputs += case.graph.inputs
        graph.outputs += case.graph.outputs
        graph.operators += case.graph.operators
    return serialize(build(graph))


def check(cases, kernels, optimized=True):
    """Runs the cases as one model, and returns the exported one."""
    inputs = [values for case in cases for values in case.inputs]
    owners = [case.name for case in cases for _ in case.graph.outputs]
    source = merge(cases)
    text = translate(source, "--import-tflite")
    exported = translate(text, "--export-tflite", f"--kernels={kernels}")
    wanted, got = (run_litert(model, inputs, 2, optimized, kernels) for model in (source, exported))
    for name, want, have in zip(owners, wanted, got, strict=True):
        np.testing.assert_array_equal(have, want, name, strict=True)
    return unpack(exported)


def count_operators(model):
    return len(dict(operators(model)))


# Only the optimized set has every operator, but its CONV_3D differs from run to run.
old = draw(LITERT_1_2, lambda r: not r.variant and (r.kind != "bool" or r.name[:8] != "REDUCE_M"))
assert count_operators(check([c for c in old if c.operator != "CONV_3D"], LITERT_1_2)) > 140
assert count_operators(check([c for c in old if c.operator == "CONV_3D"], LITERT_1_2, False)) == 1

# What only the later release runs.
known = {case.name for case in old}
new = draw(
    LITERT_2_4,
    lambda r: (
        r.variant in NEW_FORMS
        or (not r.variant and f"{r.name}@0" not in known and r.kind != "bool")
    ),
)
model = check(new, LITERT_2_4)
assert count_operators(model) > 40
assert bytes(model.buffers[model.metadata[0].buffer].data).rstrip(b"\0") == b"2.21.0"
refuses(merge(new), "--export-tflite", saying="for f16 before release 2.4; --kernels=litert-2.4")

micro = draw(MICRO, lambda r: not r.variant and r.kind in ("f32", "qi8", "qi16") and r.chains)
assert count_operators(check(micro, MICRO)) > 40
refuses(merge(old), "--export-tflite", "--kernels=tflite-micro", saying="no kernel in TFLite Micro")
