"""A comparison as one HTML page, with no script and nothing to fetch."""

import math
from collections.abc import Iterable, Sequence
from html import escape

from ._report import LayerError, Report, printable

_STYLE = """
body { font: 14px/1.45 system-ui, sans-serif; max-width: 1100px; margin: 2em auto; padding: 0 1em;
       color: #1c2330; background: #fff }
ul { padding-left: 1.2em; overflow-wrap: anywhere }
svg { width: 100%; font-size: 12px }
.grid { stroke: #dde1e8 }
.own { fill: #d9480f }
.total { fill: none; stroke: #1864ab; stroke-width: 1.5 }
table { border-collapse: collapse; width: 100% }
th, td { padding: 3px 8px; border-bottom: 1px solid #dde1e8; text-align: left; vertical-align: top }
th { position: sticky; top: 0; background: #f1f3f7 }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.name { overflow-wrap: anywhere; font-size: 12px }
tr:target { background: #fff3bf }
"""
_WIDTH, _HEIGHT, _LEFT, _TOP, _BOTTOM = 1100, 320, 50, 30, 280
_DECADES = 4


def _text(name: str) -> str:
    return escape(printable(name))


def _plot(layers: Sequence[LayerError]) -> str:
    """Own errors as bars and total errors as a line, on a logarithmic scale."""
    peak = max(max(layer.error, layer.own_error) for layer in layers)
    top = min(math.ceil(math.log10(peak or 1)), 2)
    step = (_WIDTH - _LEFT) / len(layers)

    def height(error: float) -> float:
        depth = (top - math.log10(error)) / _DECADES if error else 1
        return round(_TOP + (_BOTTOM - _TOP) * min(max(depth, 0), 1), 1)

    def middle(index: int) -> float:
        return round(_LEFT + (index + 0.5) * step, 1)

    parts = [
        f'<text x="{_LEFT}" y="14" fill="#d9480f">bars: own error</text>',
        f'<text x="{_LEFT + 120}" y="14" fill="#1864ab">line: total error</text>',
        f'<text x="{_WIDTH / 2}" y="{_HEIGHT - 4}" text-anchor="middle">layer</text>',
    ]
    for power in range(top - _DECADES, top + 1):
        y = height(10**power)
        parts.append(f'<line class="grid" x1="{_LEFT}" x2="{_WIDTH}" y1="{y}" y2="{y}"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{10**power:g}</text>')
    for index in range(0, len(layers), math.ceil(len(layers) / 10)):
        parts.append(
            f'<text x="{middle(index)}" y="{_BOTTOM + 16}" text-anchor="middle">{index}</text>'
        )
    for layer in layers:
        y, width = height(layer.own_error), max(0.8 * step, 1)
        x = middle(layer.index) - width / 2
        title = f"<title>{layer.index}: {_text(layer.operator)}, {layer.own_error:.3g}</title>"
        parts.append(
            f'<a href="#layer{layer.index}"><rect class="own" x="{x:.1f}" '
            f'y="{y}" width="{width:.1f}" height="{_BOTTOM - y:.1f}">'
            f"{title}</rect></a>"
        )
    points = " ".join(f"{middle(layer.index)},{height(layer.error)}" for layer in layers)
    parts.append(f'<polyline class="total" points="{points}"/>')
    label = "The relative error of each layer, in the order of the model"
    start = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">'
    return "\n".join([start, *parts, "</svg>"])


def _table(layers: Iterable[LayerError]) -> str:
    numbers = "".join(f'<th class="number">{name}</th>' for name in ("own", "inherited", "total"))
    rows = [
        '<tr><th class="number">layer</th><th>operator</th><th>type</th>',
        f"{numbers}<th>tensor</th></tr>",
    ]
    for layer in layers:
        errors = (layer.own_error, layer.inherited_error, layer.error)
        rows.append(
            f'<tr id="layer{layer.index}"><td class="number">{layer.index}</td>'
            f'<td title="{_text(layer.place)}">{_text(layer.operator)}</td>'
            f"<td>{_text(layer.type)}</td>"
            + "".join(f'<td class="number">{error:.3g}</td>' for error in errors)
            + f'<td class="name">{_text(layer.tensor)}</td></tr>'
        )
    return "<table>\n" + "\n".join(rows) + "\n</table>"


def render(report: Report) -> str:
    summary = "".join(f"<li>{escape(line)}</li>" for line in report.summarize())
    body = f"<h1>Error along the model</h1>\n<ul>{summary}</ul>"
    if report.layers:
        worst_first = sorted(report.layers, key=lambda layer: -layer.own_error)
        body += (
            f"\n{_plot(report.layers)}\n<h2>Layers, the worst first</h2>\n"
            "<p>Each error is relative, in the L2 norm. A layer's own error is what it makes on "
            "the reference's inputs. Its inherited error comes from the layers before it.</p>\n"
            f"{_table(worst_first)}"
        )
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>Error along the model</title>\n<style>{_STYLE}</style>\n{body}\n</html>\n"
    )
