"""The result of a comparison as data, and as a short table."""

from __future__ import annotations

from dataclasses import dataclass

_WORST_LAYERS = 10
_NAME_WIDTH = 48


@dataclass(frozen=True)
class OutputError:
    """How far one output of the candidate is from the reference's. `error` is relative, in L2."""

    signature: str
    name: str
    error: float
    cosine: float


@dataclass(frozen=True)
class LayerError:
    """How far one tensor is from the reference's, with the operator that gives it.

    `own_error` is that of the layer alone, on the reference's inputs. `inherited_error` is what
    the layers before it change, and `error` is the two together. All are relative, in L2.
    """

    index: int
    signature: str
    operator: str
    place: str
    tensor: str
    type: str
    error: float
    own_error: float
    inherited_error: float
    cosine: float
    largest_own_difference: float
    elements: int
    own_differing_elements: int
    saturated_elements: int
    differs: bool


def printable(name: str) -> str:
    """`name`, with an escape for each character that could steer a terminal or a page."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in name)


def _shorten(name: str) -> str:
    # An exporter's names differ at their ends.
    name = printable(name)
    return name if len(name) <= _NAME_WIDTH else "..." + name[3 - _NAME_WIDTH :]


@dataclass(frozen=True)
class Report:
    """Two versions of a model, on the same samples. `layers` are in the model's order."""

    reference: str
    candidate: str
    samples: int
    outputs: tuple[OutputError, ...]
    layers: tuple[LayerError, ...]

    @property
    def first_difference(self) -> LayerError | None:
        """The first layer whose own result differs."""
        return next((layer for layer in self.layers if layer.differs), None)

    @property
    def worst_layers(self) -> list[LayerError]:
        """The layers that differ, with the greatest own error first."""
        differing = (layer for layer in self.layers if layer.differs)
        return sorted(differing, key=lambda layer: -layer.own_error)

    def summarize(self) -> list[str]:
        """What was compared and how it came out, in a few lines."""
        lines = [f"reference: {self.reference}", f"candidate: {self.candidate}"]
        for index, output in enumerate(self.outputs):
            name = f"'{output.name}'" if output.name else index
            lines.append(
                f"output {name}: relative error {output.error:.3g}, cosine {output.cosine:.4f}"
            )
        counts = f"{len(self.worst_layers)} of {len(self.layers)} layers"
        lines.append(f"{counts} differ, on {self.samples} sample(s)")
        if first := self.first_difference:
            lines.append(f"the first is layer {first.index}: {first.place or first.operator}")
        if not self.layers:
            lines.append("no layers were matched: the models have other operators and other names")
        return [printable(line) for line in lines]

    def __str__(self) -> str:
        lines = self.summarize()
        if worst := self.worst_layers[:_WORST_LAYERS]:
            row = "{:>5}  {:<20} {:<5} {:>9} {:>9} {:>9}  {}".format
            lines += ["", row("layer", "operator", "type", "own", "inherited", "total", "tensor")]
            for layer in worst:
                errors = (f"{e:.3g}" for e in (layer.own_error, layer.inherited_error, layer.error))
                lines.append(
                    row(layer.index, layer.operator, layer.type, *errors, _shorten(layer.tensor))
                )
        return "\n".join(lines)
