"""Results as Markdown tables and a plot."""

from pathlib import Path
from typing import Any

from .workloads import Record

_LABELS = {
    "rummisolve tiles": "rummisolve, most tiles",
    "rummisolve default": "rummisolve, all three goals",
    "rummisolve sweep": "rummisolve, the sweep, most tiles",
    "arrays tiles": "rummisolve.arrays, most tiles",
    "CP-SAT plain": "plain CP-SAT model, most tiles",
    "listed sets": "den Hertog and Hulshof's model (SCIP), most tiles",
    "peer highs": "rummikub-solver 1.0.0 (HiGHS), most tiles",
    "peer scipy": "rummikub-solver 1.0.0 (SciPy), most tiles",
}


def table(rows: list[Record]) -> str:
    cells = [list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {count}" for key, count in value.items())
    if isinstance(value, float):
        return f"{value:.{0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2 if abs(value) >= 0.1 else 3}f}"
    return "" if value is None else str(value)


def plot(rows: list[Record], path: Path) -> None:
    """The mean time of each solver on the first workload."""
    from matplotlib.figure import Figure

    shown = sorted((row for row in rows if row["workload"] == rows[0]["workload"]), key=lambda row: -row["mean ms"])
    figure = Figure(figsize=(7.6, 0.9 + 0.38 * len(shown)), layout="constrained")
    axes = figure.subplots()
    colors = [_color(row["solver"]) for row in shown]
    bars = axes.barh([_label(row) for row in shown], [row["mean ms"] for row in shown], color=colors)
    axes.bar_label(bars, [f"{_cell(row['mean ms'])} ms" for row in shown], padding=4)
    axes.set_xlabel(f"mean time a move, {shown[0]['positions']:,} positions, one core")
    axes.set_xticks([])
    axes.margins(x=0.15)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    _save(figure, path)


def plot_calibration(rows: list[Record], path: Path) -> None:
    """Quoted against real chances, with bars of two standard errors. True quotes lie on the diagonal."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.6, 4), layout="constrained")
    for axes, by_fifths, band in zip(figure.subplots(1, 2, sharey=True), (False, True), (4, 8), strict=True):
        axes.fill_between([0, 100], [-band, 100 - band], [band, 100 + band], color="#e6e6e6")
        axes.plot([0, 100], [0, 100], color="#9a9a9a", linewidth=0.8)
        for style, color, marker in (
            ("laying", "#0b5cc4", "o"),
            ("holding", "#d9730d", "s"),
            ("odd holders", "#777", "^"),
        ):
            shown = [row for row in rows if row["against"] == style and bool(row["fifth"]) == by_fifths]
            quoted, won, errors = ([row[key] for row in shown] for key in ("quoted %", "won %", "its error"))
            axes.errorbar(quoted, won, [2 * error for error in errors], fmt=marker, ms=4, color=color, label=style)
        title = "by fifths of the range" if by_fifths else "by players and stage"
        axes.set(title=f"{title} (grey: within {band})", xlabel="quoted chance, %", xlim=(0, 102), ylim=(0, 102))
    figure.axes[0].set_ylabel("rounds won, %")
    figure.axes[0].legend(title="opponents")
    _save(figure, path)


def _save(figure: Any, path: Path) -> None:
    import matplotlib as mpl

    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "rummisolve"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _color(solver: str) -> str:
    return "#d9730d" if ":" in solver else "#0b5cc4" if solver.startswith(("rummisolve", "arrays")) else "#9a9a9a"


def _label(row: Record) -> str:
    """A solver of the user's is marked if it was wrong, since a wrong answer can come very fast."""
    wrong = row["fewer tiles"] + (row["illegal"] or 0)
    return _LABELS.get(row["solver"]) or row["solver"] + (f" ({wrong} wrong)" if wrong else "")
