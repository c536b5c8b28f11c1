"""Bots by name. They stand above the game, so the package's `__init__` says where to look them up."""

from collections.abc import Callable
from typing import Any

find_bot: Callable[[str], Any]
