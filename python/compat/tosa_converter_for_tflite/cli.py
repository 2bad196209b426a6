"""The command tosa-converter-for-tflite."""

import argparse
import logging
import os
import sys
import time

from . import (
    TosaConverterDebugInfo,
    TosaConverterOutputFormat,
    __version__,
    tflite_flatbuffer_to_tosa_mlir,
)


def _parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tosa-converter-for-tflite",
        description="Converts a .tflite model to TOSA MLIR, with tosa-opt.",
    )
    version = f"TOSA Converter for TFLite version: {__version__} (tosa-opt)"
    parser.add_argument("--version", action="version", version=version)
    parser.add_argument("tflite_model_path", nargs="?", default="-", help="default: standard input")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--bytecode", action="store_true", help="write bytecode, the default")
    formats.add_argument("--text", action="store_true", help="write text")
    parser.add_argument("--emit-debug-info", action="store_true", help="keep the locations")
    parser.add_argument("-o", "--tosa-output-path", default="-", help="default: standard output")
    parser.add_argument("--verbose", action="store_true", help="log the arguments")
    parser.add_argument("--measure-time", action="store_true", help="log the time taken")
    return parser.parse_args(argv)


def main(argv: list[str] | None = None) -> int:
    """The status is 2 for a bad argument, and 1 for a conversion that fails."""
    arguments = _parse(argv)
    level = logging.DEBUG if arguments.verbose else logging.INFO
    logging.basicConfig(format="[%(levelname)s] %(message)s", level=level)
    model, output = arguments.tflite_model_path, arguments.tosa_output_path
    if model != "-" and (not os.path.exists(model) or os.path.isdir(model)):
        logging.error("Invalid argument: Input file does not exist: %s", model)
        return 2

    logging.debug("Invoking converter: %s", vars(arguments))
    format = TosaConverterOutputFormat(int(arguments.text))
    start = time.perf_counter()
    try:
        tflite_flatbuffer_to_tosa_mlir(
            "/dev/stdin" if model == "-" else model,
            sys.stdout.buffer if output == "-" else output,
            format,
            TosaConverterDebugInfo(int(arguments.emit_debug_info)),
        )
    except (RuntimeError, OSError) as error:
        logging.error("Conversion failed: %s", error)
        return 1
    place = " stdout" if output == "-" else f": {output}"
    logging.info("TOSA MLIR (%s) written to%s", format.name.lower(), place)
    if arguments.measure_time:
        logging.info("Conversion time: %.2f seconds", time.perf_counter() - start)
    return 0


if __name__ == "__main__":
    sys.exit(main())
