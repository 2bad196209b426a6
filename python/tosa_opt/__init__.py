"""Converts TensorFlow Lite and TensorFlow models to TOSA, and runs them."""

from . import _native
from ._comparison import Comparison, compare
from ._conversion import Converted, check, convert, split
from ._errors import ConversionWarning, Error, Refusal
from ._quantization import quantize
from ._report import LayerError, OutputError
from ._running import Model, Signature, load
from ._tensors import Interface, Tensor

__version__: str = _native.version
__all__ = [
    "Comparison",
    "ConversionWarning",
    "Converted",
    "Error",
    "Interface",
    "LayerError",
    "Model",
    "OutputError",
    "Refusal",
    "Signature",
    "Tensor",
    "check",
    "compare",
    "convert",
    "load",
    "quantize",
    "split",
]
