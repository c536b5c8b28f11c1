"""Workspaces are kept, since what they know of faces serves every later problem."""

from functools import lru_cache

import numpy as np

from ...core.rules import Rules
from .compiling import IS_INTERPRETED
from .workspace import RECORD, Workspace


@lru_cache(maxsize=8)
def _idle(numbers: int, colors: int) -> list[Workspace]:
    return []


class LentWorkspace:
    """For a `with` statement: one that no other thread is using."""

    def __init__(self, rules: Rules) -> None:
        self._idle = _idle(rules.numbers, rules.colors)
        try:
            self._space = self._idle.pop()
        except IndexError:
            self._space = np.zeros(1, (np.record, RECORD) if IS_INTERPRETED else RECORD)[0]
            self._space["numbers"], self._space["colors"] = rules.numbers, rules.colors

    def __enter__(self) -> Workspace:
        return self._space

    def __exit__(self, error: object, *_: object) -> None:
        self._idle.append(self._space)
