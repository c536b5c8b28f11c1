"""Plurals and lists."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last_link: str = "and") -> str:
    *first, last = words
    return f"{', '.join(first)} {last_link} {last}" if first else last
