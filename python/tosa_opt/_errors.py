"""What goes wrong, as exceptions and warnings."""

import inspect
import warnings
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Refusal:
    """An operator that does not convert, or that a device does not run."""

    operator: str
    place: str
    tensor: str
    reason: str


class Error(Exception):
    """A model or an input cannot be used. `refusals` has every operator that is at fault."""

    def __init__(self, message: str, refusals: Iterable[Refusal] = ()) -> None:
        super().__init__(message)
        self.refusals = list(refusals)


class ConversionWarning(UserWarning):
    """A result may differ from the runtime's, or another compiler may not take it."""


def report(
    messages: list[str], error: str | None, refusals: list[tuple[str, str, str, str]]
) -> None:
    """Hands on what the native module has to say."""
    # A warning points at the user's line.
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, ConversionWarning, stacklevel=level)
    if error is not None:
        raise Error(error, [Refusal(*refusal) for refusal in refusals])
