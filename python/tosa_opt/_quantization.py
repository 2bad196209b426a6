"""From a float model to a quantized `.tflite`."""

import os
from collections.abc import Callable, Iterable
from contextlib import nullcontext

from . import _native
from ._errors import Error
from ._samples import Samples, as_folder
from ._source import InputShapes, ModelLike, PathLike, Source, Submodel


def quantize(
    model: ModelLike,
    samples: Samples | None = None,
    *,
    float16: bool = False,
    int16: bool = False,
    integer_io: bool = False,
    keep_float: str | Iterable[str] = (),
    minimize_error: bool = False,
    max_error: float | None = None,
    target: PathLike = "",
    kernels: str | None = None,
    report: PathLike = "",
    progress: Callable[[str], object] | None = None,
    submodel: Submodel = "",
    input_shapes: InputShapes | None = None,
) -> bytes:
    """Quantizes a float model, and returns the bytes of a `.tflite`.

    With `samples`, weights become int8 and activations int8 or `int16`, and with `integer_io` the
    inputs and outputs too. Without them, only the weights become int8, or else `float16`.

    `samples` is a folder or an iterable. A sample is an array, a list or tuple with an array for
    each input, or a mapping from names to arrays. `(key, sample)` is one for that signature.

    `keep_float` has patterns for the tensors or operators to leave in float. `minimize_error`
    balances channels and clips ranges. `max_error` also promotes layers, to what `target` runs,
    until each output's relative L2 error is at most that. `kernels` names the runtime that must
    run the result. Each layer's error goes to the file `report`, as JSON. `progress` is called
    with each line that `tosa-translate` would print. A large error is a `ConversionWarning`.
    """
    if samples is None and (integer_io or int16):
        raise Error(f"{'int16' if int16 else 'integer_io'} needs samples")
    if samples is not None and float16:
        raise Error("float16 takes no samples")
    source = Source(model, submodel)
    with nullcontext(b"") if samples is None else as_folder(samples) as folder:
        options = {
            "samples": folder,
            "float16": bool(float16),
            "int16": bool(int16),
            "integer_io": bool(integer_io),
            "keep_float": [keep_float] if isinstance(keep_float, str) else list(keep_float),
            "minimize_error": bool(minimize_error),
            "max_error": None if max_error is None else float(max_error),
            "target": os.fsencode(target),
            "report": os.fsencode(report),
            "progress": progress,
        }
        module = source.read(input_shapes, samples=folder)
        return _native.quantize(module, options, {"kernels": kernels} if kernels else {})
