"""The game as an integer program. It covers every rule and goal; docs/model.md states it as mathematics."""

from .engine import additions, best, check_goals, gains, ranked
from .obstacles import fewest_stranded, richest_opening

__all__ = ["additions", "best", "check_goals", "fewest_stranded", "gains", "ranked", "richest_opening"]
