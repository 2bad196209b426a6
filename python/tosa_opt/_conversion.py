"""From a model to TOSA, whole or for a device."""

import json
import os
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from . import _native
from ._errors import Error
from ._source import InputShapes, ModelLike, Option, PathLike, Source, Submodel, to_keywords
from ._tensors import Interface, Tensor, describe

Format = Literal["text", "bytecode", "tosa"]
_FORMATS: dict[str, Format] = {".mlir": "text", ".mlirbc": "bytecode", ".tosa": "tosa"}


class Converted:
    """A model as TOSA, which `convert` makes."""

    def __init__(self, module: _native.Module) -> None:
        self._module = module

    @cached_property
    def signatures(self) -> dict[str, Interface]:
        """The inputs and outputs of each signature, with the default one first."""
        return {key: each.interface for each in describe(self._module) for key in each.keys}

    @property
    def inputs(self) -> tuple[Tensor, ...]:
        """The inputs of the default signature."""
        return next(iter(self.signatures.values())).inputs

    @property
    def outputs(self) -> tuple[Tensor, ...]:
        """The outputs of the default signature."""
        return next(iter(self.signatures.values())).outputs

    def save(
        self, path: PathLike, format: Format | None = None, *, locations: bool = False
    ) -> None:
        """Writes the file, or leaves it as it was.

        The default format follows the name: `.mlir`, `.mlirbc` or `.tosa`. With `locations`, text
        and bytecode say which operator of the model each op comes from.
        """
        format = format or _FORMATS.get(Path(path).suffix)
        if format is None:
            raise Error(f"'{path}' does not end in {', '.join(_FORMATS)}; give a format")
        self._write(format, locations, os.fsencode(Path(path).absolute()))

    def to_bytes(self, format: Format = "bytecode", *, locations: bool = False) -> bytes:
        """What `save` would write."""
        return self._write(format, locations, None)

    def _write(self, format: Format, locations: bool, path: bytes | None) -> bytes:
        if format not in _FORMATS.values():
            raise Error(f"the format is one of {', '.join(_FORMATS.values())}, and not '{format}'")
        return self._module.write(format, locations, path)

    def __str__(self) -> str:
        return self.to_bytes("text").decode()


def convert(
    model: ModelLike,
    *,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
    dynamic_shapes: bool = False,
    **options: Option,
) -> Converted:
    """Converts a `.tflite` model, or MLIR text or bytecode, given as a path or as bytes.

    `submodel` chooses among several in a `.litertlm` or a `.task`. `input_shapes` gives inputs
    other shapes, by name or position. `dynamic_shapes` keeps the sizes that a `.tflite` leaves
    open. The other keywords are the options of `--tfl-to-tosa-pipeline`, with `_` for `-`.
    """
    module = Source(model, submodel).read(input_shapes, dynamic_shapes)
    return Converted(module.convert(to_keywords(options), b"", []))


def check(
    model: ModelLike,
    target: PathLike,
    *,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
) -> dict[str, Any]:
    """Says which operators a device runs. `target` is its name, or a target file.

    The result is the report of `--tfl-check-target`. The model fits if `unsupported` is empty.
    """
    module = Source(model, submodel).read(input_shapes)
    with TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        try:
            module.check(str(target), str(path))
        except Error:
            if not path.exists():
                raise
        report: dict[str, Any] = json.loads(path.read_bytes())
    return report


def split(
    model: ModelLike,
    target: PathLike,
    folder: PathLike,
    *,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
    **options: Option,
) -> dict[str, Any]:
    """Writes a device's parts as `.tosa` files and the rest as `.tflite`, and returns the plan."""
    keywords = to_keywords({**options, "target": target})
    Source(model, submodel).read(input_shapes).split(keywords, os.fsencode(folder))
    plan: dict[str, Any] = json.loads(Path(folder, "plan.json").read_bytes())
    return plan
