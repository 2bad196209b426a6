"""LiteRT and TFLite Micro, where they are installed."""

import json
import os
import subprocess
import sys
import weakref
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from ._errors import Error

# The package of each runtime, and our extra that installs it.
RUNTIMES = {
    "litert-reference": ("ai-edge-litert", "litert"),
    "litert-optimized": ("ai-edge-litert", "litert"),
    "litert-xnnpack": ("ai-edge-litert", "litert"),
    "tflite-micro": ("tflite-micro", "micro"),
}


def _stop(child: "subprocess.Popen[str]") -> None:
    child.kill()
    child.communicate()


class Runtime:
    """One of `RUNTIMES`, in another process. `kernels` is our option for its results."""

    def __init__(self, name: str) -> None:
        if name not in RUNTIMES:
            raise Error(f"the runtime is one of {', '.join(RUNTIMES)}, and not '{name}'")
        package, extra = RUNTIMES[name]
        try:
            release = version(package)
        except PackageNotFoundError:
            raise Error(f"{name} needs the package {package}, or our extra [{extra}]") from None
        self._name = name
        self.label = f"{name} ({package} {release})"
        self.kernels = "litert-1.2" if release.startswith("1.") else "litert-2.4"
        if name == "tflite-micro":
            self.kernels = name
        self._child = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("_runtime_server.py"), name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        weakref.finalize(self, _stop, self._child)

    def __call__(self, model: bytes, inputs: bytes, outputs: bytes) -> str:
        """Runs a model from one `.npz` file to another. Returns an error, or ""."""
        child = self._child
        assert child.stdin and child.stdout
        if child.poll() is None:
            request = [os.fsdecode(path) for path in (model, inputs, outputs)]
            print(json.dumps(request), file=child.stdin, flush=True)
            if line := child.stdout.readline():
                return str(json.loads(line))
        return f"{self._name} crashes on this model, with status {child.wait()}"
