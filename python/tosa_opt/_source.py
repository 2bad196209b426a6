"""The model and the options that a user passes."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import _native
from ._errors import Error

PathLike = str | os.PathLike[str]
ModelLike = PathLike | bytes | bytearray | memoryview
InputShapes = Mapping[str | int, Sequence[int | None]]
Submodel = str | int
Option = str | bool | os.PathLike[str]


class Source:
    """A model as the bytes of a `.tflite` or a container, or as MLIR bytecode that is sound."""

    def __init__(self, model: ModelLike, submodel: Submodel = "") -> None:
        self._submodel = str(submodel)
        if isinstance(model, bytes | bytearray | memoryview):
            path, self._data = None, bytes(model)
        else:
            path = Path(model).absolute()
            try:
                self._data = b"" if path.is_dir() else path.read_bytes()
            except OSError as error:
                raise Error(f"cannot open input file '{model}': {error.strerror}") from error
        self._folder = os.fsencode(path.parent) if path else b""
        if not _native.is_imported(self._data) or (path and path.suffix == ".keras"):
            self._data = _parse_apart(
                path if path and (path.is_dir() or path.suffix == ".keras") else self._data
            )

    def as_tflite(self, shapes: InputShapes | None) -> "Source":
        if _native.is_imported(self._data):
            return self
        return Source(_native.to_tflite(self.read(shapes)))

    def read(
        self,
        shapes: InputShapes | None,
        dynamic_shapes: bool = False,
        samples: bytes = b"",
        beside: _native.Module | None = None,
    ) -> _native.Module:
        """Leaves sizes open if the folder `samples` needs that. Shares the context of `beside`."""
        named = [
            (str(name), [-1 if size is None else size for size in shape])
            for name, shape in (shapes or {}).items()
        ]
        return _native.read(
            self._data, self._folder, self._submodel, dynamic_shapes, named, samples, beside
        )


def _parse_apart(model: Path | bytes) -> bytes:
    """MLIR's parsers can crash on damaged input, so they run in another process."""
    path, data = ("-", model) if isinstance(model, bytes) else (model, b"")
    child = subprocess.run(
        [sys.executable, "-m", "tosa_opt", "opt", path, "--emit-bytecode"],
        input=data,
        capture_output=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode != 0:
        raise Error(child.stderr.decode(errors="backslashreplace").strip())
    return child.stdout


def to_keywords(options: Mapping[str, Option]) -> dict[str, str]:
    """The pipeline's options under their own names, with their values as text."""
    return {name.replace("_", "-"): str(value) for name, value in options.items()}
