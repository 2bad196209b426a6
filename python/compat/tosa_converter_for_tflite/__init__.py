"""The interface of the package tosa-converter-for-tflite, on top of tosa-opt."""

import os
import warnings
from enum import Enum
from pathlib import Path
from typing import BinaryIO, Literal

import tosa_opt

from .version import __version__

__all__ = [
    "TosaConverterDebugInfo",
    "TosaConverterOutputFormat",
    "__version__",
    "tflite_flatbuffer_to_tosa_mlir",
]

_FAILURE = "Could not convert the TFLite model to its MLIR representation."


class _Choice(Enum):
    def __int__(self) -> int:
        return int(self.value)


class TosaConverterOutputFormat(_Choice):
    Bytecode = 0
    Text = 1


class TosaConverterDebugInfo(_Choice):
    Disabled = 0
    Enable = 1


def _convert(path: str) -> tosa_opt.Converted:
    try:
        with open(path, "rb") as file:
            # A pipe can be read only once. A file keeps its folder, for external weights.
            is_file = file.seekable()
            data = file.read(8 if is_file else -1)
    except OSError as error:
        raise RuntimeError(f"cannot open input file '{path}': {error.strerror}") from error
    if data[4:8] != b"TFL3":
        raise RuntimeError(f"{_FAILURE}\nIt is not a .tflite file.")
    model = Path(path) if is_file else data
    try:
        return tosa_opt.convert(model, dynamic_shapes=True, level_warnings=False, weights="stored")
    except tosa_opt.Error as error:
        reason = error
    try:
        converted = tosa_opt.convert(model, weights="stored")
    except tosa_opt.Error as error:
        raise RuntimeError(f"{_FAILURE}\n{error}") from error
    message = f"the model converts only with its open sizes fixed at the file's own: {reason}"
    warnings.warn(message, tosa_opt.ConversionWarning, stacklevel=3)
    return converted


def tflite_flatbuffer_to_tosa_mlir(
    tflite_input_file: str,
    tosa_sink: str | BinaryIO,
    output_format: TosaConverterOutputFormat = TosaConverterOutputFormat.Bytecode,
    debug_info: TosaConverterDebugInfo = TosaConverterDebugInfo.Disabled,
) -> None:
    """Converts the `.tflite` at a path, and writes its TOSA to a path or a binary stream."""
    if not isinstance(tflite_input_file, str | bytes):
        raise TypeError("`tflite_input_file` must be a str (file path)")
    if not isinstance(tosa_sink, str) and not callable(getattr(tosa_sink, "write", None)):
        raise TypeError(
            "`tosa_sink` must be either a str (file path) or any object with a write(bytes) "
            "method (i.e. BinaryIO)"
        )
    if not isinstance(output_format, TosaConverterOutputFormat):
        raise TypeError("`output_format` must be a TosaConverterOutputFormat")
    if not isinstance(debug_info, TosaConverterDebugInfo):
        raise TypeError("`debug_info` must be a TosaConverterDebugInfo")

    converted = _convert(os.fsdecode(tflite_input_file))
    is_text = output_format is TosaConverterOutputFormat.Text
    format: Literal["text", "bytecode"] = "text" if is_text else "bytecode"
    locations = debug_info is TosaConverterDebugInfo.Enable
    if not isinstance(tosa_sink, str):
        tosa_sink.write(converted.to_bytes(format, locations=locations))
        return
    try:
        converted.save(tosa_sink, format, locations=locations)
    except tosa_opt.Error as error:
        raise RuntimeError(str(error)) from error
