"""Stock MLIR's verdict on whether a file is strict TOSA 1.0, with the checks that it leaves out."""

import re
import subprocess
from pathlib import Path

_STRICT = [
    "--tosa-attach-target=specification_version=1.0 profiles=pro_int,pro_fp level=8k "
    "extensions=int16,int4,bf16,fft,variable,controlflow,doubleround",
    "--tosa-validate=strict-op-spec-alignment",
]
_DRAFT = [
    "--tosa-attach-target=specification_version=1.1.draft profiles=pro_int,pro_fp level=none "
    "extensions=int16,int4,bf16,fft,variable,controlflow,doubleround,int64,shape,dynamic",
    "--tosa-validate",
]
_OPS_WITHOUT_DATA = [
    "--mlir-print-op-generic",
    "--mlir-elide-elementsattrs-if-larger=1",
    "--mlir-elide-resource-strings-if-larger=1",
]
_FORBIDDEN = {
    "a foreign op": r'"(?!tosa\.|builtin\.module"|func\.(func|return)")\w+\.[\w.]+"\(',
    "a custom op": r'"tosa\.custom"',
    "a type that TOSA lacks": r"tensor<[^>]*(!quant\.|ui\d+>|f64>|complex)",
}
_INT64 = {"an i64 in TOSA 1.0": r"tensor<[^>]*i64>"}
_FLOATS = {"a float in an all-integer model": r"tensor<[^>]*f\d+>"}


class InvalidTosa(Exception):
    pass


def validate(path: Path, integer: bool = False, dynamic: bool = False, draft: bool = False) -> None:
    """Raises InvalidTosa. TOSA 1.0 has no unknown sizes, so a `dynamic` file is only verified."""
    command = [
        "mlir-opt",
        str(path),
        *_OPS_WITHOUT_DATA,
        *(_DRAFT if draft else [] if dynamic else _STRICT),
    ]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InvalidTosa(done.stderr)
    for fault, pattern in (
        _FORBIDDEN | ({} if draft else _INT64) | (_FLOATS if integer else {})
    ).items():
        if match := re.search(pattern, done.stdout):
            raise InvalidTosa(f"{fault}: {match[0]}")
