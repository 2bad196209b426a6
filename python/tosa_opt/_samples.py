"""Inputs to calibrate or compare a model on."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import ArrayLike

from ._errors import Error
from ._source import PathLike

Inputs = ArrayLike | Mapping[str, ArrayLike]
Sample = Inputs | tuple[str, Inputs]
Samples = Iterable[Sample] | PathLike


def _save(sample: Any, folder: Path, name: str) -> None:
    if isinstance(sample, tuple) and len(sample) == 2 and isinstance(sample[0], str):
        key, sample = sample
        if Path(key).name != key or key == "..":
            raise Error(f"'{key}' cannot be the key of a signature")
        folder /= key
        folder.mkdir(exist_ok=True)
    if isinstance(sample, Mapping):
        arrays = dict(sample)
    else:
        values = sample if isinstance(sample, list | tuple) else [sample]
        arrays = {f"arr_{index}": value for index, value in enumerate(values)}
    # np.savez would take an input named `file` for its own argument.
    with ZipFile(folder / name, "w") as archive:
        for key, array in arrays.items():
            with archive.open(f"{key}.npy", "w") as member:
                np.save(member, array)


@contextmanager
def as_folder(samples: Samples) -> Iterator[bytes]:
    """The path of a folder that has the samples."""
    if isinstance(samples, str | os.PathLike):
        yield os.fsencode(Path(samples).absolute())
        return
    with TemporaryDirectory() as folder:
        count = 0
        for count, sample in enumerate(samples, start=1):
            _save(sample, Path(folder), f"sample{count:09}.npz")
        if count == 0:
            raise Error("there are no samples")
        yield os.fsencode(folder)
