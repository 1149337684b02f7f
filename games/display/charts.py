"""A small line chart, for `chart.html`."""

from collections.abc import Sequence

LEFT, RIGHT, TOP, BOTTOM = 34, 294, 10, 100


def line_chart(values: Sequence[int], low: int, high: int, since: str, until: str) -> dict[str, object]:
    points = [
        (
            round(LEFT + (RIGHT - LEFT) * place / (len(values) - 1)) if len(values) > 1 else RIGHT,
            round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low)),
        )
        for place, value in enumerate(values)
    ]
    line = " ".join(f"{x},{y}" for x, y in points)
    figures = {"low": low, "high": high, "first": values[0], "now": values[-1]}
    return {"line": line, "has_a_line": len(values) > 1, "last": points[-1], "from": since, "until": until, **figures}
