"""From a float model to a quantized `.tflite`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
from numpy.typing import ArrayLike

from ._errors import Error
from ._source import InputShapes, ModelLike, Source, Submodel

Sample = ArrayLike | Mapping[str, ArrayLike]


def _save(sample: Sample, path: Path) -> None:
    if isinstance(sample, Mapping):
        arrays = dict(sample)
    else:
        values = sample if isinstance(sample, list | tuple) else [sample]
        arrays = {f"arr_{index}": value for index, value in enumerate(values)}
    # np.savez would take an input named `file` for its own argument.
    with ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array)


def quantize(
    model: ModelLike,
    samples: Iterable[Sample] | None = None,
    *,
    float16: bool = False,
    integer_io: bool = False,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
) -> bytes:
    """Quantizes a float model, and returns the bytes of a `.tflite`.

    With `samples`, weights and activations become int8, and with `integer_io` the inputs and
    outputs too. A sample is an array, a list or tuple with an array for each input, or a mapping
    from names to arrays. Without samples, only the weights become int8, or else `float16`.
    """
    if samples is None and integer_io:
        raise Error("integer_io needs samples")
    if samples is not None and float16:
        raise Error("float16 takes no samples")
    module = Source(model, submodel).read(input_shapes)
    if samples is None:
        return module.quantize("", float16, False)
    with TemporaryDirectory() as folder:
        count = 0
        for count, sample in enumerate(samples, start=1):
            _save(sample, Path(folder, f"sample{count:09}.npz"))
        if count == 0:
            raise Error("there are no samples")
        return module.quantize(folder, False, integer_io)
