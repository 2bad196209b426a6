"""Measures the tools against their peers, and prints Markdown tables."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import (
    conversion,
    firmware,
    growth,
    large_models,
    lowering,
    python,
    quantizer,
    running,
    scaling,
    tf_text,
    to_tflite,
    transformers,
    vela,
)
from .measure import Bench, Failed

# Each has `add_arguments(parser)` and `run(bench, args)`.
_SECTIONS = {
    "conversion": conversion,
    "firmware": firmware,
    "large": large_models,
    "growth": growth,
    "lowering": lowering,
    "python": python,
    "quantizer": quantizer,
    "running": running,
    "scaling": scaling,
    "tf": tf_text,
    "tflite": to_tflite,
    "transformers": transformers,
    "vela": vela,
}


def main() -> None:
    parser = argparse.ArgumentParser("utils/benchmark", description=__doc__)
    sections = parser.add_subparsers(required=True, metavar="SECTION")
    for name, module in _SECTIONS.items():
        section = sections.add_parser(name, help=module.__doc__, description=module.__doc__)
        section.set_defaults(run=module.run)
        add = section.add_argument
        add("--repeats", type=int, default=3, help="take the best of this many runs (default: 3)")
        add("--cpu-time", action="store_true", help="count CPU time, as on a busy machine")
        add("--scratch", type=Path, metavar="FOLDER", help="keep generated models here, for reuse")
        module.add_arguments(section)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = args.scratch or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        try:
            args.run(Bench(scratch, args.repeats, args.cpu_time), args)
        except Failed as failure:
            sys.exit(f"error: {failure}")


if __name__ == "__main__":
    main()
