"""Converts TensorFlow Lite and TensorFlow models to TOSA, and runs them."""

from . import _native
from ._conversion import Converted, check, convert, split
from ._errors import ConversionWarning, Error, Refusal
from ._quantization import quantize
from ._running import Model, Signature, load
from ._tensors import Interface, Tensor

__version__: str = _native.version
__all__ = [
    "ConversionWarning",
    "Converted",
    "Error",
    "Interface",
    "Model",
    "Refusal",
    "Signature",
    "Tensor",
    "check",
    "convert",
    "load",
    "quantize",
    "split",
]
