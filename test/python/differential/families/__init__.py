"""The recipes, one module for each family of operators. Importing a module registers them."""

from . import (  # noqa: F401
    binary,
    chains,
    control_flow,
    conversion,
    convolution,
    custom,
    detection,
    image,
    indexing,
    layout,
    matmul,
    normalization,
    recurrent,
    reduction,
    refused,
    signal,
    stablehlo,
    stablehlo_by_definition,
    unary,
)
