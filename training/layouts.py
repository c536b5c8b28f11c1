"""Where tiles lie on a table or a rack, in tile widths."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

Names = Sequence[str | None]  # None is a tile that lies face down


@dataclass(frozen=True)
class Laid:
    name: str | None
    centre: complex
    angle: float  # clockwise, in radians
    tier: int | None = None  # of a rack, counted from the back
    shown: float = 1  # the share of its height that the tier in front leaves in view


def in_lines(rng: Random, rows: Sequence[Names], aspect: float, touching: float = 0.1) -> list[Laid]:
    """Lay the rows out as on a tidy table. `touching` is the share of sets that touch the previous one."""
    length = max(math.sqrt(sum(len(row) + 1.5 for row in rows) * (aspect + 0.6) * 1.4), *map(len, rows))
    laid: list[Laid] = []
    x, y, pitch = 0.0, 0.0, aspect + rng.uniform(0.25, 0.9)
    for names in rows:
        if x and x + len(names) > length:
            x, y = rng.uniform(0.01, 1), y + pitch
        row = _row(rng, names)
        width = row[-1].centre.real - row[0].centre.real + 1
        angle = rng.uniform(-1, 1) * (pitch - aspect - 0.15) / max(width, 5) + math.pi * (rng.random() < 0.15)
        laid += _moved(row, complex(x + width / 2, y), angle)
        x += width + (0.03 if rng.random() < touching else rng.uniform(0.6, 1.8))
    return laid


def at_any_angle(rng: Random, rows: Sequence[Names], aspect: float) -> list[Laid]:
    """Place each row at a random angle, in a random free place near the middle."""
    laid: list[Laid] = []
    for names in rows:
        row, reach = _row(rng, names), math.sqrt(len(laid))
        room = math.hypot(1, aspect) * (1 if len(names) > 1 else 0.9)
        while True:
            centre = complex(rng.uniform(-1.3, 1.3), rng.uniform(-1, 1)) * reach
            moved = _moved(row, centre, rng.uniform(0, math.tau))
            if all(abs(new.centre - old.centre) > room for new in moved for old in laid):
                break
            reach += 0.04
        laid += moved
    return laid


def on_a_rack(rng: Random, rows: Sequence[Names], aspect: float, least_shown: float) -> list[Laid]:
    """Each tier may hide the foot of the one behind it, but leaves `least_shown` of its height in view."""
    laid: list[Laid] = []
    pitch = rng.choice([rng.uniform(least_shown, min(least_shown + 0.2, 1)), rng.uniform(least_shown, 1.3)])
    above_lip = rng.uniform(max(least_shown, 0.85), 1)
    for tier, names in reversed(list(enumerate(rows))):
        x, in_front, gaps = (
            rng.uniform(0, 2),
            [tile.centre.real for tile in laid if tile.tier == tier + 1],
            rng.random(),
        )
        for name in names:
            hidden = sum(max(1 - abs(x - other), 0) for other in in_front)
            angle = rng.gauss(0, 0.01) + math.pi * (pitch > 1 and rng.random() < 0.02)
            shown = min(pitch if hidden > 0.5 else 1, above_lip)
            laid.append(Laid(name, complex(x, tier * pitch * aspect), angle, tier, shown))
            x += 1.02 + (rng.uniform(0, 1.5) if rng.random() < 0.3 * gaps else 0)
    return sorted(laid, key=lambda tile: tile.tier)


def in_front_of(rng: Random, table: Sequence[Laid], rack: Sequence[Laid]) -> list[Laid]:
    """Return the table's tiles, and those of the rack between them and the player."""
    middle = sum(tile.centre.real for tile in table) / len(table) - max(tile.centre.real for tile in rack) / 2
    edge = max(tile.centre.imag for tile in table) + rng.uniform(3, 5)
    return [*table, *_moved(rack, complex(middle + rng.uniform(-2, 2), edge), rng.gauss(0, 0.06))]


def _row(rng: Random, names: Names) -> list[Laid]:
    """Side by side around the origin, as neatly or loosely as people lay them."""
    looseness, x, row = rng.choice([0.02, 0.05, 0.12, 0.3]), 0.0, []
    for name in names:
        angle = rng.gauss(0, looseness / 4) + math.pi * (rng.random() < 0.02)
        row.append(Laid(name, complex(x, rng.gauss(0, 0.01 + looseness / 5)), angle))
        x += 1 + looseness * rng.uniform(0.3, 1)
    return _moved(row, -row[-1].centre.real / 2, 0)


def _moved(row: Sequence[Laid], to: complex, angle: float) -> list[Laid]:
    return [replace(tile, centre=to + tile.centre * cmath.rect(1, angle), angle=tile.angle + angle) for tile in row]
