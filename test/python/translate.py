"""Runs tosa-translate on models in memory, for tests."""

import subprocess

from ai_edge_litert import schema_py_generated as schema
from tflite_builder import BUILTINS, serialize

_NAMES = {code: name for name, code in BUILTINS.items()}


def _run(source, flags):
    data = source.encode() if isinstance(source, str) else source
    data = data if isinstance(data, bytes) else serialize(data)
    command = ["tosa-translate", *map(str, flags)]
    return subprocess.run(command, input=data, capture_output=True, timeout=120)


def translate(source, *flags, warning=None):
    """The output for text, bytes or a ModelT. The tool must say nothing, or `warning`."""
    done = _run(source, flags)
    said = done.stderr.decode(errors="replace")
    assert done.returncode == 0, said
    assert warning in said if warning else "warning" not in said, said
    return done.stdout


def refuses(source, *flags, saying):
    """Checks that the tool ends with status 1, no output, and each of the words in `saying`."""
    done = _run(source, flags)
    said = done.stderr.decode(errors="replace")
    assert (done.returncode, done.stdout) == (1, b""), (done.returncode, saying, said)
    for words in [saying] if isinstance(saying, str) else saying:
        assert words in said, (words, said)


def unpack(data):
    return schema.ModelT.InitFromPackedBuf(data)


def operators(model, subgraph=0):
    """The name and the version of each operator."""
    codes = [model.operatorCodes[op.opcodeIndex] for op in model.subgraphs[subgraph].operators]
    return [((c.customCode or b"").decode() or _NAMES[c.builtinCode], c.version) for c in codes]
