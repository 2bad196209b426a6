"""`python -m tosa_opt compare`."""

import argparse
import sys
import warnings
from contextlib import suppress

from ._comparison import Where, compare
from ._errors import Error
from ._runtimes import RUNTIMES


def _parse_where(text: str) -> Where:
    if text in RUNTIMES or text.startswith("litert"):
        return text
    options = (word.partition("=") for word in text.split())
    return {name: value or True for name, _, value in options}


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m tosa_opt compare",
        description="Runs two versions of a model on the same inputs, with each layer's error.",
    )
    add = parser.add_argument
    add("reference", help="the model that is right")
    add("candidate", nargs="?", help="another version of it (default: the same model)")
    add("--samples", required=True, metavar="FOLDER", help="inputs, as .npy or .npz files")
    for side in ("reference", "candidate"):
        add(
            f"--{side}-on",
            type=_parse_where,
            metavar="WHAT",
            help=f"'OPTIONS' of --tfl-to-tosa-pipeline, or one of {', '.join(RUNTIMES)}",
        )
    add("--signature", default="", metavar="KEY", help="which to run, of several")
    add("--submodel", default="", metavar="NAME", help="which to read, in a .litertlm or a .task")
    add("--tolerance", type=float, default=1e-4, help="for floats (default: %(default)s)")
    add(
        "-o",
        "--output",
        action="append",
        default=[],
        metavar="FILE",
        help="a .json or an .html to write; may be repeated",
    )
    add("--save-layer", metavar="FOLDER", help="write the first layer that differs as a model")
    add("--layer", type=int, metavar="N", help="with --save-layer: this layer")
    return parser


def _print(text: str) -> None:
    # The files are still wanted if nobody reads the table.
    with suppress(BrokenPipeError), open(1, "w", errors="backslashreplace", closefd=False) as out:
        print(text, file=out)


def main(arguments: list[str]) -> int:
    try:
        options = vars(_make_parser().parse_args(arguments))
    except SystemExit as stop:
        return 1 if stop.code else 0
    outputs, folder, layer = (options.pop(name) for name in ("output", "save_layer", "layer"))
    warnings.showwarning = lambda message, *_: print(
        f"compare: warning: {message}", file=sys.stderr
    )
    try:
        comparison = compare(**options)
        _print(str(comparison))
        for path in outputs:
            comparison.save(path)
        if folder:
            comparison.save_layer(folder, layer)
    except Error as error:
        print(f"compare: error: {error}", file=sys.stderr)
        return 1
    return 0
