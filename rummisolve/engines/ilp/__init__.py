"""The game as an integer program. It covers every rule and goal; docs/model.md states it as mathematics."""
