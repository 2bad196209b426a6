"""Two versions of a model on the same inputs, layer by layer."""

import json
import os
import weakref
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

from . import _native, _page
from ._errors import Error
from ._report import LayerError, OutputError, Report
from ._runtimes import Runtime
from ._samples import Samples, as_folder
from ._source import InputShapes, ModelLike, Option, PathLike, Source, Submodel, to_keywords

Where = str | Mapping[str, Option] | None


@dataclass(frozen=True)
class Comparison(Report):
    """What `compare` found: the error of the `outputs` and `layers`. Print it for a table."""

    _compared: _native.Compared = field(repr=False, compare=False)

    def to_json(self) -> str:
        first = self.first_difference
        report = {
            "version": 1,
            **asdict(
                Report(self.reference, self.candidate, self.samples, self.outputs, self.layers)
            ),
            "first_difference": first and first.index,
        }
        return json.dumps(report, indent=2) + "\n"

    def to_html(self) -> str:
        """One page that needs no other file."""
        return _page.render(self)

    def save(self, path: PathLike) -> None:
        """Writes a `.json` or an `.html` file."""
        write = {".json": self.to_json, ".html": self.to_html}.get(Path(path).suffix)
        if write is None:
            raise Error(f"'{path}' does not end in .json or .html")
        try:
            Path(path).write_text(write(), encoding="utf-8")
        except OSError as error:
            raise Error(f"cannot write '{path}': {error.strerror}") from error

    def save_layer(self, folder: PathLike, index: int | None = None) -> None:
        """Writes a layer of the candidate, by default the first that differs, for a bug report.

        `layer.tflite` has it alone, `inputs.npz` its inputs on the sample where it did worst, and
        `results.npz` what the `reference` and the `candidate` give for those.
        """
        if index is None:
            if self.first_difference is None:
                raise Error("no layer differs")
            index = self.first_difference.index
        if index not in range(len(self.layers)):
            raise Error(f"there is no layer {index}; {len(self.layers)} were compared")
        self._compared.save_layer(index, os.fsencode(Path(folder).absolute()))


class _Engine:
    """What runs one side: another runtime, or we with some options."""

    def __init__(self, where: Where) -> None:
        self.runtime = Runtime(where) if isinstance(where, str) else None
        self.keywords = {} if isinstance(where, str) else to_keywords(where or {})
        if self.runtime:
            self.keywords["kernels"] = self.runtime.kernels

    def follow(self, other: "_Engine") -> None:
        if other.runtime and "target" not in self.keywords:
            self.keywords.setdefault("kernels", other.runtime.kernels)

    def describe(self, model: ModelLike) -> str:
        name = os.fspath(model) if isinstance(model, str | os.PathLike) else "a model in memory"
        if self.runtime:
            return f"{name} on {self.runtime.label}"
        options = " ".join(f"{key}={value}" for key, value in self.keywords.items())
        return f"{name} on tosa-opt" + (f" ({options})" if options else "")


def compare(
    reference: ModelLike,
    candidate: ModelLike | None = None,
    samples: Samples = (),
    *,
    reference_on: Where = None,
    candidate_on: Where = None,
    signature: str = "",
    tolerance: float = 1e-4,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
) -> Comparison:
    """Runs two versions of a model on `samples`, which are as for `quantize`.

    Without a `candidate`, both sides have the same model. `reference_on` and `candidate_on` say
    what runs each: a mapping of the options of `convert`, or an installed runtime, which is
    "litert-reference", "litert-optimized", "litert-xnnpack" or "tflite-micro". Beside one of
    those, our `kernels` are by default the same as its own.

    An integer layer differs if any element does, and any other if its own relative error is above
    `tolerance`.
    """
    models = reference, reference if candidate is None else candidate
    engines = _Engine(reference_on), _Engine(candidate_on)
    # Other runtimes get their models as files, for as long as the result may save a layer.
    scratch = mkdtemp()
    weakref.finalize(engines[0].runtime or engines[1].runtime or engines[0], rmtree, scratch)
    with as_folder(samples) as folder:
        sides, module = [], None
        for model, engine, other in zip(models, engines, reversed(engines), strict=True):
            if module is None or candidate is not None:
                source = Source(model, submodel).as_tflite(input_shapes)
                module = source.read(input_shapes, samples=folder, beside=module)
            engine.follow(other)
            sides.append(_native.Side(module, engine.keywords, engine.runtime))
        compared = _native.Compared(sides[0], sides[1], signature, folder, os.fsencode(scratch))
    report = json.loads(compared.report(tolerance))
    return Comparison(
        engines[0].describe(models[0]),
        engines[1].describe(models[1]),
        report["samples"],
        tuple(OutputError(**output) for output in report["outputs"]),
        tuple(LayerError(**layer) for layer in report["layers"]),
        compared,
    )
