"""The ratios that have targets, as bars on a logarithmic scale."""

import math
from html import escape

from bench.frame import Figure

WIDTH, LEFT, RIGHT, TOP, ROW = 860, 400, 790, 16, 30
STYLE = (
    "text{font:13px system-ui,sans-serif;fill:#1f2328}.end{text-anchor:end}.axis{text-anchor:middle}"
    ".grid{stroke:#d8dee4}.met{fill:#2f7d5b}.missed{fill:#c9772b}.range{stroke:#1f2328}"
    ".target{stroke:#1f2328;stroke-width:2;stroke-dasharray:3 2}"
)


def amount(value: float, unit: str) -> str:
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return digits + unit if unit in ("×", "%") else f"{digits} {unit}"


def line(kind: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{kind}" x1="{x1:.1f}" y1="{y1}" x2="{x2:.1f}" y2="{y2}"/>'


def text(kind: str, x: float, y: float, words: str) -> str:
    return f'<text class="{kind}" x="{x:.1f}" y="{y}">{escape(words)}</text>'


def svg(figures: list[Figure]) -> str:
    shown = [(figure, figure.target) for figure in figures if figure.unit == "×" and figure.target]
    largest = max([10, *(max(*figure.samples, target) for figure, target in shown)])
    bottom = TOP + ROW * len(shown)

    def x(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(max(ratio, 1), largest)

    parts = [f'<style>{STYLE}</style><rect width="100%" height="100%" fill="#fff"/>']
    for tick in (step * 10**power for power in range(4) for step in (1, 2, 5)):
        if tick <= largest:
            parts += [
                line("grid", x(tick), TOP, x(tick), bottom),
                text("axis", x(tick), bottom + 16, f"{tick}×"),
            ]
    for row, (figure, target) in enumerate(shown):
        middle = TOP + ROW * row + ROW // 2
        parts += [
            text("end", LEFT - 10, middle + 4, figure.title),
            f'<rect class="{"missed" if figure.missed else "met"}" x="{LEFT}" y="{middle - 8}" '
            f'width="{x(figure.value) - LEFT:.1f}" height="16"/>',
            line("range", x(min(figure.samples)), middle, x(max(figure.samples)), middle),
            line("target", x(target), middle - 12, x(target), middle + 12),
            text("value", x(max(*figure.samples, target)) + 8, middle + 4, amount(figure.value, "×")),
        ]
    legend = "Times better than the peer. Dashed: the target. Line: the range of the rounds. Orange: missed."
    parts.append(text("end", WIDTH - 16, bottom + 40, legend))
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 54}" role="img">'
    return "\n".join([head, f"<title>{legend}</title>", *parts, "</svg>\n"])
