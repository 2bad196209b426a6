"""Lowers TOSA with large constants to Linalg, beside reading it and writing it back."""

from argparse import ArgumentParser, Namespace

from .large_models import dense_layers
from .measure import MIB, Bench, heading, row

_FORMS = {"text": [], "bytecode": ["--emit-bytecode"]}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mib", type=int, default=100, help="of weights (default: 100)")


def run(bench: Bench, args: Namespace) -> None:
    heading("weights", "form", "read and write s", "lower s", "ratio")
    for element_type in ("f32", "i8"):
        name = f"dense_{element_type}_{args.mib}.tflite"
        model = bench.generated(name, dense_layers, element_type, args.mib * MIB)
        tosa, output = bench.scratch / "tosa.mlir", bench.scratch / "lowered.mlir"
        for form, flags in _FORMS.items():
            bench.once(["tosa-opt", model, "--tfl-to-tosa-pipeline", *flags, "-o", tosa])
            rewrite = ["tosa-opt", tosa, *flags, "-o", output]
            plain, lowered = bench.compare(rewrite, [*rewrite, "--tosa-lower-to-linalg"])
            seconds = f"{plain.seconds:.2f}", f"{lowered.seconds:.2f}"
            row(element_type, form, *seconds, f"{lowered.seconds / plain.seconds:.2f}")
